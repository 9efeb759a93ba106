"""Choosing a Gift, and using it."""

from collections.abc import Sequence

from larp.dialogs.dialog import Dialog
from larp.live.fragments import Tap, command, power_taps
from larp.play.commands import powers
from larp.taps.powers import PowerForm, PowersForm


class Powers(Dialog[PowersForm]):
    template = "commands/powers.html"
    UNKNOWN = "Not on the sheet"

    def lay_out(self) -> None:
        word = self.form.powers.word(self.submission.states_in_mind)
        self.title = f"{word}s: {self.submission.names}"

    def groups(self) -> list[tuple[str, list[Tap]]]:
        """What she knows comes first."""
        first, *others = (user.describe().powers for user in self.form.users)
        known = [name for name in first if all(name in each for each in others)]
        groups = [*self.known_groups(known), (self.UNKNOWN, self.unknown(known))]
        return [(heading, taps) for heading, taps in groups if taps]

    def known_groups(self, known: Sequence[str]) -> list[tuple[str, list[Tap]]]:
        """One that goes to another has a button for each of them."""
        listed = powers.listed(self.chronicle)
        ready, unlisted = power_taps(self.chronicle, known)
        items = {tap: listed[powers.plain(tap.label)] for tap in ready}
        outward = {tap: item for tap, item in items.items() if item["on"] != "self"}
        return [
            ("Known", [tap for tap in ready if tap not in outward]),
            *(
                (f"{tap.label} ({tap.hint}), on", self.on_whom(tap.label, item))
                for tap, item in outward.items()
            ),
            ("Known, and not on the chronicle’s list", list(unlisted)),
        ]

    def unknown(self, known: Sequence[str]) -> list[Tap]:
        hers = set(map(powers.plain, known))
        listed = self.chronicle.presets(self.form.powers.listed) if self.form.runs else ()
        rest = (name for name in listed if powers.plain(name) not in hers)
        return list(power_taps(self.chronicle, rest)[0])

    def on_whom(self, name: str, item: powers.Item) -> list[Tap]:
        user, *others = self.form.users
        reach = {} if others else powers.reach(user, item, self.form.runs)
        return [Tap(reach[each], command("power", power=name, seat=each.seat)) for each in reach]


class Power(Dialog[PowerForm]):
    UNLISTED = "It is not on the chronicle’s list, so only its cost is entered."

    def lay_out(self) -> None:
        form, words = self.form, self.chronicle.words
        name, self.submit_label = form.given("power"), "Use it"
        self.title = f"{name}: {self.submission.names}" if self.for_staff else name
        if form.item is None:
            instead = form.powers.instead(name, self.submission.states_in_mind)
            self.intro = f"{self.UNLISTED} {instead}".strip()
        elif "seat" in form.fields and not self.for_staff:
            self.intro = f"On someone else, a {words.storyteller} approves it."
