"""The two things that the operator can remove for good."""

from uuid import UUID

from django.db import transaction

from larp.models import Chronicle, EntryKind, Link, User
from larp.play.admin import members
from larp.play.roster import character_edits
from larp.play.transaction.draft import Draft
from larp.security import phone_codes
from rules import Refusal


@transaction.atomic
def delete_chronicle(chronicle_id: int) -> None:
    for chronicle in Chronicle.objects.select_for_update().filter(pk=chronicle_id):
        chronicle.delete()


def anonymise(draft: Draft, uuid: UUID, successor: User | None = None) -> None:
    """The journal names members by reference, so it stays whole and no longer says who."""
    member = draft.chronicle.members.get(uuid=uuid)
    hands_over = member.is_last_admin
    if hands_over and successor is None:
        raise Refusal(members.NEEDS_AN_ADMIN, code="last_admin")
    members.revoke_invitations_of(member)
    Link.objects.filter(member=member).delete()
    member.devices.all().delete()
    phone_codes.revoke_for(member.user_id)
    for character in draft.characters(member.characters.values_list("uuid", flat=True)):
        character_edits.reissue_card(character)
        draft.change(character, player=None)
    user = member.user
    member.name, member.user, member.removed = member.anonymous_name, None, True
    member.save()
    if user and not user.is_superuser and not user.memberships.exists():
        user.delete()
    if hands_over and successor:
        members.appoint_admin(draft, successor)
    told = f"{member.mention} was anonymised. {draft.entry.summary}"
    draft.record(EntryKind.RECORD, told.strip())
    draft.new_epoch()
