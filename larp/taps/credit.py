"""Crediting a hit to whoever's turn it is. Pages name her by her seat, in `credit`."""

from uuid import UUID

from django import forms

from larp.models import Character, Reveal
from larp.play.commands import reach
from larp.play.scenes import lineup
from larp.taps.form import TapForm

MOST_SPREAD = 3


class Credit:
    def __init__(self, form: TapForm) -> None:
        self.form, self.target = form, form.submission.targets[0]
        self.staff = form.submission.member.is_staff
        if self.staff and not form.is_bound and (credited := self._credited()):
            form.initial["attacker"] = str(credited.uuid)
        elif not self.staff and (not form.is_bound or "credit" in form.data):
            self._offer()

    def arguments(self) -> dict[str, str]:
        """A storyteller's dialog has a field for the attacker, which has the last word."""
        credited = None if self.staff and "attacker" in self.form.data else self._credited()
        return {"attacker": str(credited.uuid)} if credited else {}

    def _credited(self) -> Character | None:
        form, submission = self.form, self.form.submission
        try:
            seat = UUID("" if form.given("uncredited") else form.given("credit"))
        except ValueError:
            return None
        found = submission.chronicle.characters.filter(seat=seat, scene=self.target.scene_id or 0)
        seen = found if self.staff else found.exclude(reveal=Reveal.HIDDEN)
        return seen.exclude(uuid__in=submission.target_ids).first()

    def _offer(self) -> None:
        if not self.target.turn:
            return
        seen = lineup.by_seat(reach.within_reach(self.target))
        up = lineup.known_to(lineup.order_of(seen.values())).up
        others = [e.id for e in (up.acting if up else ()) if seen[e.id] != self.target]
        if others:
            choices = [*((seat, seen[seat].shown_name) for seat in others), ("", "Someone else")]
            widget = forms.RadioSelect if len(choices) <= MOST_SPREAD else forms.Select
            # Any text will do, since the turn may have passed while she chose.
            self.form.fields["credit"] = forms.CharField(
                label="By", required=False, initial=others[0], widget=widget(choices=choices)
            )
