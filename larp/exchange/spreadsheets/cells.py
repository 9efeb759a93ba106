"""The text of one cell: what counts as empty, and how any text is written so that it reads back."""

import re
import unicodedata

# What a formula leaves when it fails, in English, German, French and Spanish.
ERRORS = (
    *("#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#CALC!"),
    *("#ERROR!", "#BEZUG!", "#NV", "#WERT!", "#ZAHL!", "#NOM?", "#NOMBRE!", "#VALEUR!"),
    *("#¡DIV/0!", "#N/D", "#¿NOMBRE?", "#¡NUM!", "#¡REF!", "#¡VALOR!"),
    *(f"Err:{number}" for number in range(500, 541)),
)
NOTHING = frozenset(map(str.casefold, ("", "-", "–", "—", "n/a", *ERRORS)))
INVISIBLE = re.compile(r"[\x00\u200b\ufeff]")
LIKE_A_FORMULA = re.compile(r"'*\s*[=+\-@]")


def written(text: str, *, in_csv: bool) -> str:
    """An apostrophe marks as text what would be run as a formula, or be read as empty."""
    return f"'{text}" if _looks_empty(text) or (in_csv and LIKE_A_FORMULA.match(text)) else text


def read(text: str, *, in_csv: bool) -> str:
    text = text.strip()
    if text.startswith("'"):
        if _looks_empty(text[1:]):
            return text[1:]
        if in_csv and LIKE_A_FORMULA.match(text):
            return _visible(text[1:])
    text = _visible(text)
    return "" if text.casefold() in NOTHING else text


def reads_the_same(one: str, other: str) -> bool:
    """They differ by no more than reading a cell tidies away."""
    return _visible(one).split() == _visible(other).split()


def _looks_empty(text: str) -> bool:
    unmarked = text.lstrip("'")
    return bool(unmarked) and _visible(unmarked).casefold() in NOTHING


def _visible(text: str) -> str:
    return unicodedata.normalize("NFC", INVISIBLE.sub("", text)).strip()
