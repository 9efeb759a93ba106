"""The write path authorises each operation under the lock, whatever was read before it."""

from functools import partial

import pytest

from larp.play.admin import chronicles, members
from larp.play.commands import applying
from larp.play.scenes import lifecycle
from larp.play.transaction.envelope import Envelope
from larp.play.transaction.execute import execute
from larp.security.rights import Forbidden
from rules.minds_eye import Hit


def as_member(sept, member, operation):
    return execute(Envelope(sept.chronicle.pk, member.pk, scene=sept.scene.uuid), operation)


def test_a_deed_that_names_no_right_is_not_for_players(sept):
    def hit_herself(draft):
        applying.apply(draft, draft.characters([sept.find("Ash").uuid]), Hit(lethal=1))

    for operation in (lifecycle.end_fight, hit_herself):
        with pytest.raises(Forbidden, match=r"(?i)Only a storyteller"):
            as_member(sept, sept.find("Ash").player, operation)


def test_an_admins_deed_is_not_for_a_storyteller(sept):
    teller = sept.chronicle.members.get(role="storyteller")
    with pytest.raises(Forbidden, match="Only an admin"):
        as_member(sept, teller, partial(chronicles.configure, columns={"name": "Mine"}, house={}))


def test_someone_removed_after_her_request_was_read_cannot_write(sept):
    teller = sept.chronicle.members.get(role="storyteller")
    sept.write(partial(members.set_role, uuid=teller.uuid, role=None))
    with pytest.raises(Forbidden, match="no longer a member"):
        as_member(sept, teller, lifecycle.end_fight)
