"""Two characters may share a name, but not by accident."""

import unicodedata
from uuid import UUID

from larp.play.transaction.draft import Draft
from larp.play.transaction.execute import Operation
from rules import Refusal

QUOTES = str.maketrans("‘’", "''", '“”"')


class Namesake(Refusal):
    code = "namesake"


def name_key(name: str) -> str:
    """A spreadsheet may curl the quotes, take them for its own, or lose what cannot print."""
    plain = unicodedata.normalize("NFC", name).casefold().translate(QUOTES)
    return "".join(filter(str.isprintable, plain))


def if_unused(draft: Draft, name: str, own: UUID | None, operation: Operation) -> None:
    key, names = name_key(name), draft.chronicle.characters.filter(copy_of="").order_by("retired")
    for uuid, other, retired in names.values_list("uuid", "name", "retired"):
        if uuid != own and name_key(other) == key:
            where = "among the retired" if retired else "on the roster"
            raise Namesake(
                f"{other} is already {where}. Change the name, or press again to have two."
            )
    operation(draft)
