"""Names, as far as a file's encoding can hold them.

Grapevine shows a character reference as it is written, so a plainer letter is better than one.
"""

import re
import unicodedata
from html import unescape

from rules.core.spreadsheets import bare

# Those that Unicode does not take apart.
PLAINER = dict(zip("‘’“”„«»–—øØłŁđĐı", '\'\'"""""--oOlLdDi', strict=True))
PLAINER |= {"ß": "ss", "æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe"}
NOT_XML = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def spelled(name: str, encoding: str) -> str:
    """A letter that has no plainer form stays."""
    letters = unicodedata.normalize("NFC", NOT_XML.sub(" ", name))
    return " ".join("".join(_nearest(letter, encoding) for letter in letters).split())


def fits(text: str, encoding: str) -> bool:
    return text.encode(encoding, "ignore").decode(encoding) == text


def key_of(name: str) -> str:
    """The same in any encoding, and after Grapevine has saved a reference as text."""
    plain = spelled(unescape(name), "ascii")
    return bare(plain) or plain


def _nearest(letter: str, encoding: str) -> str:
    parts = unicodedata.normalize("NFKD", letter)
    unaccented = "".join(part for part in parts if not unicodedata.combining(part))
    forms = letter, PLAINER.get(letter, unaccented)
    return next((form for form in forms if fits(form, encoding)), letter)
