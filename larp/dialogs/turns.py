"""Dialogs about the order of turns."""

from larp.dialogs.dialog import Dialog
from larp.live.fragments import Tap, command
from larp.play.scenes import lineup
from larp.taps.turns import MoveTurnForm, PlacesForm
from rules.parts.turn_order import Slot


class MoveTurn(Dialog[MoveTurnForm]):
    template = "commands/move_turn.html"
    GIVE = Tap("Give the turn", "after=", primary=True)

    def lay_out(self) -> None:
        order = self.form.order
        slot = lineup.need_slot(order, self.form.given("slot"))
        self.title, self.passed = self._name(slot), slot.passed
        self.give = None if slot is order.up else self.GIVE
        self.waits = [
            Tap(self._name(each), command("move_turn", after=each.id)) for each in order.after(slot)
        ]

    def _name(self, slot: Slot) -> str:
        name = lineup.staff_name(slot.named, self.form.cast)
        return f"{name}, extra {slot.extra}" if slot.extra else name


class Places(Dialog[PlacesForm]):
    template = "commands/places.html"

    def lay_out(self) -> None:
        self.submit_label = "Save"
        self.intro = (
            "The highest acts first. A typed place stands until the fight ends, "
            "and an empty box leaves it to the rules."
        )
