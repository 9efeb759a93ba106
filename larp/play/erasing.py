"""The two things that the operator can remove for good."""

from uuid import UUID

from django.db import transaction

from larp.models import Chronicle, EntryKind, Role
from larp.play import roster
from larp.play.draft import Draft
from rules import Refusal


@transaction.atomic
def delete_chronicle(chronicle_id: int) -> None:
    for chronicle in Chronicle.objects.select_for_update().filter(pk=chronicle_id):
        chronicle.delete()


def anonymise(draft: Draft, uuid: UUID) -> None:
    """The journal names members by reference, so it stays whole and no longer says who."""
    member = draft.chronicle.members.get(uuid=uuid)
    admins = draft.chronicle.members.filter(role=Role.ADMIN, removed=False)
    if list(admins) == [member]:
        raise Refusal("A chronicle needs an admin. Make someone else one first.")
    for character in draft.characters(member.characters.values_list("uuid", flat=True)):
        roster.reissue_card(character)
        draft.change(character, player=None)
    user = member.user
    member.name, member.user, member.removed = f"Former member {member.pk}", None, True
    member.save()
    if user and not user.is_superuser and not user.memberships.exists():
        user.delete()
    draft.record(EntryKind.RECORD, f"{member.mention} was anonymised.")
    draft.new_epoch()
