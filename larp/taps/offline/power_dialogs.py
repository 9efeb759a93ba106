"""The dialogs for Gifts, drawn for nobody in particular."""

from collections.abc import Iterable, Sequence
from urllib.parse import parse_qs

from larp.live.fragments import Tap, command
from larp.models import Chronicle
from larp.play.commands import powers as listed
from larp.play.commands.powers import Known
from larp.taps import powers
from larp.taps.offline.placeholders import EVERYONE, OTHERS, POWER, Marks, marked
from larp.taps.powers import PowerForm, PowersForm
from larp.taps.submission import Submission
from rules.core.presets import Item, plain


def _whom(item: Item) -> str:
    return OTHERS if item["on"] == "another" else EVERYONE


class OfflinePowerForm(PowerForm):
    def __init__(self, submission: Submission, known: Known) -> None:
        self.item = known.item
        super().__init__(submission, None, initial={"power": known.name})
        if known.item and "seat" in self.fields:
            self.fields["seat"].widget.attrs["data-each"] = _whom(known.item)

    def look_up(self, name: str) -> Item | None:
        return self.item

    def within_reach(self, item: Item) -> list[tuple[str, str]]:
        return [("", "")]


class OfflinePower(powers.Power):
    def power_name(self) -> str:
        """With none, it stands for any that is not on the chronicle's list."""
        return super().power_name() or POWER

    def is_running(self) -> bool:
        return False


class OfflinePowers(powers.Powers):
    """All that anyone knows. The page keeps what those chosen know, and folds the rest away."""

    def __init__(
        self, form: PowersForm, known: Sequence[Known], others: Sequence[Item], marks: Marks
    ) -> None:
        self.known, self._others, self.marks = list(known), others, marks
        super().__init__(form)

    def running(self) -> set[str]:
        return set()

    def groups(self) -> list[tuple[str, list[Tap]]]:
        return [
            (heading, [marked(tap, only=self._mark(tap)) for tap in taps])
            for heading, taps in super().groups()
        ]

    def always(self) -> tuple[tuple[str, str], ...]:
        return ()

    def unknown(self) -> list[Tap]:
        everyones = [item for name, item in self.known if plain(name) not in self.marks]
        lacked = [item for item in self._others if item not in everyones]
        return [marked(tap, unless=self._mark(tap)) for tap in self.others(lacked)]

    def on_whom(self, name: str, item: Item) -> list[Tap]:
        data = ("each", _whom(item)), ("field", "seat"), ("alone", 1)
        return [Tap("", command("power", power=name), listed_as=name, data=data)]

    def _mark(self, tap: Tap) -> int | None:
        (name,) = parse_qs(tap.command).get("power", [tap.label])
        return self.marks.get(plain(name))


def marking(chronicle: Chronicle, known: Known) -> str:
    """The entry by which its button is marked."""
    offered = chronicle.system.powers
    own = offered and known.item and offered.own_button(known.item, chronicle.house)
    return plain(own.label if own else known.name)


def kept(chronicle: Chronicle, known: Iterable[Known]) -> list[Known]:
    """A page cannot keep a dialog for each of hundreds, so a board has the cast's, and its own."""
    if (offered := chronicle.system.powers) is None:
        return []
    items = *(each.item for each in known if each.item), *listed.edited(chronicle, offered)
    by_name = {listed.name_of(offered, item): item for item in items}
    return [Known(name, item) for name, item in by_name.items()]
