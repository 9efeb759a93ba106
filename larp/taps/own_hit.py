"""A player's “I was hit”, which is part of her sheet so that it opens with no request."""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from larp.models import Character, Member
from larp.play.transaction.envelope import Envelope
from larp.taps import acts, credit
from larp.taps.offline.placeholders import OfflineActForm, OfflineSubmission
from rules.core.actions import I_WAS_HIT


class _Form(OfflineActForm):
    def credited(self) -> credit.Choices:
        return [(credit.SEEN_UP, credit.WHOEVER_IS_UP_LABEL), credit.NOBODY]


def panel(character: Character, player: Member, weapons: str) -> SafeString:
    """`weapons` is the live section that lists them."""
    chronicle = character.chronicle
    action = acts.actions_for(character)[chronicle.system.controls.hit]
    envelope = Envelope(chronicle.pk, player.pk)
    form = _Form(OfflineSubmission(chronicle, player, envelope, action.key, []), action)
    form.auto_id = "hit-%s"
    dialog = acts.Act(form)
    dialog.offline, dialog.title = True, I_WAS_HIT.label
    context = dialog.context("in_panel") | {"weapons": weapons}
    return render_to_string("commands/own_hit.html", context)
