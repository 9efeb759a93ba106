"""What people say about a scar."""

from uuid import UUID

from larp.models import EntryKind
from larp.play.draft import Draft


def describe_scar(draft: Draft, uuid: UUID, name: str, description: str) -> None:
    draft.need_staff()
    scar = draft.chronicle.scars.get(uuid=uuid)
    (character,) = draft.characters([scar.character.uuid])
    draft.record(EntryKind.RECORD, f"{character}’s scar was described: “{name}”.")
    draft.scars.edit(scar, name=name, description=description)
    draft.touch(character)
