"""Names with counts, as people type them: "Healthy 2, Bruised x3, Incapacitated"."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import groupby

# Between commas. A name in quotes is taken as it stands.
PART = re.compile(r"\s*“(?P<quoted>(?:[^”]++|””)++)”\s*(?P<count>\d{1,9})?\s*(?:[,;\n]|$)|[^,;\n]+")
TRAILING_COUNT = re.compile(
    r"""(?:\ ?[(\[]\ ?[x×*]?\ ?(\d{1,9})\ ?[x×]?[)\]]
         | (?:\ [x×*]\ ?|[×*]\ ?|x|\ |(?<=[^\W\d])|(?<=[:=]))(-?\d{1,9})[x×]?)
        (?=\.?$|\ ?[/|]|\ (?![x×]?-?\d))\.?""",
    re.IGNORECASE | re.VERBOSE,
)
LEADING_COUNT = re.compile(r"(?:^| )(\d{1,9})(?: ?[x×*])? (?=[^\W\d])", re.IGNORECASE)
PENALTY = re.compile(r"\([-−]\d+\)")
# A longer name is more likely several with no commas between them.
LONGEST_NAME = 80
PUNCTUATION = " :=-–/|"


class Unclear(ValueError):
    """The message says why it cannot be read."""


def read(text: str, known: Collection[str] = ()) -> Iterator[tuple[str, int]]:
    """`known` names are told apart even with nothing between them."""
    for found in PART.finditer(text):
        if found["quoted"]:
            yield found["quoted"].replace("””", "”"), int(found["count"] or 1)
        elif part := " ".join(found[0].split()):
            yield from _read_part(part, known)


def write(names: Iterable[str], known: Collection[str] = ()) -> str:
    return ", ".join(_written(name, len(list(run)), known) for name, run in groupby(names))


def _written(name: str, count: int, known: Collection[str]) -> str:
    after = f" {count}" if count > 1 else ""
    with suppress(Unclear):
        if not name.startswith("“") and list(read(name + after, known)) == [(name, count)]:
            return name + after
    return f"“{name.replace('”', '””')}”{after}"


def _read_part(part: str, known: Collection[str]) -> Iterator[tuple[str, int]]:
    counts_lead = bool(LEADING_COUNT.match(part))
    pieces = _split(part, counts_lead)
    for words, count in pieces:
        names = _known_names(words, known)
        run_on = len(pieces) > 1 and " " in words and not names
        stray_digit = (counts_lead or count is None) and re.search(r"\d", PENALTY.sub("", words))
        if run_on or (stray_digit and any(map(str.isalpha, words))):
            raise Unclear(
                f"The counts in “{part[:60]}” are unclear. Write whole numbers, with "
                "commas between the names, such as “Robust 2, Quick”."
            )
        names = names or [words]
        counted = 0 if counts_lead else len(names) - 1
        for place, name in enumerate(names):
            if len(name) > LONGEST_NAME or not name.isprintable():
                raise Unclear(f"A name is plain text, up to {LONGEST_NAME} letters.")
            if not any(map(str.isalpha, name)):
                raise Unclear(f"“{name}” needs a name before the number.")
            yield name, count if count is not None and place == counted else 1


def _split(part: str, counts_lead: bool) -> list[tuple[str, int | None]]:
    pieces: list[tuple[str, int | None]]
    if counts_lead:
        _, *rest = LEADING_COUNT.split(part)
        pieces = list(zip(rest[1::2], map(int, rest[::2]), strict=True))
    else:
        pieces, start = [], 0
        for found in TRAILING_COUNT.finditer(part):
            pieces.append((part[start : found.start()], int(found[1] or found[2])))
            start = found.end()
        if part[start:].strip(PUNCTUATION) or not pieces:
            pieces.append((part[start:], None))
    return [(words.strip(PUNCTUATION), count) for words, count in pieces]


def _known_names(words: str, known: Collection[str]) -> list[str]:
    """Empty, unless they account for every word."""
    names = re.findall("|".join(map(re.escape, known)), words, re.IGNORECASE) if known else []
    return names if " ".join(names) == words else []
