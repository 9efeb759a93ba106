"""Short names that tell a scene's characters apart."""

import re
from collections.abc import Collection, Iterator

# A name no longer than this is short already.
SHORT = 12
# Copies are numbered, or lettered while they are hidden.
NUMBERED = re.compile(r"(.+?)( \d+| [A-Z]{1,2})?", re.DOTALL)
NICKNAME = re.compile(r'["“]([^"“”]+)["”]')
ASIDE = re.compile(r"\([^()]*\)")
WORD = re.compile(r"\w[\w'’/-]*")
PREPOSITION = re.compile(" (?:of|in|on|at|from|under|with) ", re.IGNORECASE)
# These name nobody by themselves.
TITLES = re.compile(
    "the|old|young|big|little|mrs?|miss|sir|lady|lord|father|mother|brother|sister|cub|elder"
    "|prince|doctor|det|officer|agent|captain|lieutenant|sergeant|private"
    "|black|white|red|gr[ae]y|green",
    re.IGNORECASE,
)


def short_names(names: Collection[str]) -> dict[str, str]:
    """By full name. Each is a part of that name which no other has, or else all of it."""
    parts = {name: found.groups("") for name in names if (found := NUMBERED.fullmatch(name))}
    copied = {stem for stem, number in parts.values() if number}
    stems = {stem: _phrase(stem) for stem, _ in parts.values()}

    def shortened(stem: str) -> str:
        others = "|".join(phrase for other, phrase in stems.items() if other != stem)
        own = (each for each in _candidates(stem, stem in copied) if _phrase(each) not in others)
        return stem if len(stem) <= SHORT else next(own, stem)

    short = {stem: shortened(stem) for stem in stems}
    return {name: name for name in names} | {
        name: short[stem] + number for name, (stem, number) in parts.items()
    }


def _candidates(stem: str, is_copied: bool) -> Iterator[str]:
    """A person goes by her first name. A kind of creature, or someone titled, by the last word."""
    plain = NICKNAME.sub(" ", ASIDE.sub(" ", stem))
    names = [word for word in WORD.findall(plain) if len(word) > 2 and not TITLES.fullmatch(word)]
    head = WORD.findall(PREPOSITION.split(plain)[0])
    if head and not is_copied and head[0] in names:
        yield head[0]
    yield from filter(WORD.search, NICKNAME.findall(stem))
    yield from (word for word in reversed(head) if word in names)
    yield from reversed(names)


def _phrase(text: str) -> str:
    return f" {' '.join(WORD.findall(text.casefold()))} "
