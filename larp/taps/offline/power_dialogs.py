"""The dialogs for Gifts, drawn for nobody in particular."""

from collections.abc import Iterable, Sequence

from larp.live import power_buttons
from larp.live.fragments import Tap, command
from larp.models import Chronicle
from larp.play.commands import powers as listed
from larp.play.commands.powers import Known
from larp.taps import powers
from larp.taps.offline.placeholders import EVERYONE, OTHERS, POWER, OfflineMenu, marked
from larp.taps.powers import PowerForm, PowersForm
from larp.taps.submission import Submission
from larp.text.names import natural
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
        self, form: PowersForm, known: Sequence[Known], others: Sequence[Known], menu: OfflineMenu
    ) -> None:
        self.known, self._others, self._menu, self.marks = list(known), others, menu, menu.marks
        super().__init__(form)

    def buttons_for(self, known: Sequence[Known]) -> power_buttons.Buttons:
        ready, unlisted = list[Tap](), list[Tap]()
        for power in sorted(known, key=lambda each: natural(each.name)):
            own = power_buttons.for_known(self.chronicle, [power])
            ready += (marked(tap, only=self._mark(power)) for tap in own.ready)
            unlisted += (marked(tap, only=self._mark(power)) for tap in own.unlisted)
        return power_buttons.Buttons(tuple(ready), unlisted=tuple(unlisted))

    def menu(self) -> OfflineMenu:
        return self._menu

    def unknown(self) -> list[Tap]:
        everyones = [item for name, item in self.known if plain(name) not in self.marks]
        lacked = [item for _, item in self._others if item and item not in everyones]
        # What such a name costs depends on who uses it, so her own dialog says.
        shared = shared_names(self._others)
        unsure = {name: Tap(name, command("power", power=name, open=1)) for name in shared}
        taps = dict.fromkeys(unsure.get(tap.label, tap) for tap in self.others(lacked))
        return [marked(tap, unless=self.marks.get(plain(tap.label))) for tap in taps]

    def on_whom(self, name: str, item: Item) -> list[Tap]:
        data = ("each", _whom(item)), ("field", "seat"), ("alone", 1)
        tap = Tap("", command("power", power=name), listed_as=name, data=data)
        return [marked(tap, only=self._mark(Known(name, item)))]

    def _mark(self, power: Known) -> int | None:
        return self.marks.get(marking(self.chronicle, power))


def marking(chronicle: Chronicle, known: Known) -> str:
    """The entry by which its button is marked. Two lists may give one name other figures."""
    offered = chronicle.system.powers
    own = offered and known.item and offered.own_button(known.item, chronicle.house)
    return own.label if own else f"{plain(known.name)}: {listed.in_words(chronicle, known.item)}"


def kept(chronicle: Chronicle, known: Iterable[Known]) -> list[Known]:
    """A page cannot keep a dialog for each of hundreds, so a board has the cast's, and its own."""
    if (offered := chronicle.system.powers) is None:
        return []
    items = *(each.item for each in known if each.item), *listed.edited(chronicle, offered)
    named = (Known(listed.name_of(offered, item), item) for item in items)
    return list({(k.name, listed.in_words(chronicle, k.item)): k for k in named}.values())


def shared_names(powers: Sequence[Known]) -> list[str]:
    """Those that stand for more than one item, such as a Gift and a Discipline."""
    first = dict(reversed(powers))
    return sorted({name for name, item in powers if item != first[name]})
