from collections.abc import Iterable
from functools import partial
from typing import Any

from django import forms

from larp.forms.keyed import KeyedForm
from larp.forms.widgets import NameOnOffer
from larp.models import BattleScar
from larp.play.scars import scar_edits
from larp.play.transaction.execute import Operation
from larp.text.fields import Line
from rules.core.presets import Item


def name_field(scar: BattleScar, label: str = "Name") -> Line:
    """It offers the chronicle's list for the scar's grade."""
    offered = [
        (name, name, " ".join(filter(None, [item["effect"], _glory(item)])))
        for name, item in scar.chronicle.listed_scars(scar.grade).items()
    ]
    return Line(label=label, max_length=80, required=False, widget=NameOnOffer(offered))


def _glory(item: Item) -> str:
    return f"{item['glory']}\N{NO-BREAK SPACE}Glory." if item["glory"] else ""


class NamingForm(KeyedForm):
    """A box for the name of each of some scars that has none."""

    def __init__(self, data: Any, among: Iterable[BattleScar]) -> None:
        super().__init__(data)
        self.unnamed: dict[str, BattleScar] = {}
        for scar in among:
            name = f"name_{scar.uuid}"
            # One that somebody else has named meanwhile still takes what was typed here.
            if scar.wants_a_name or self.data.get(name):
                self.unnamed[name] = scar
                about = filter(None, [scar.grade_if_any.lower(), scar.cause_label])
                label = f"{scar.character}: {', '.join(about)}"
                self.fields[name] = name_field(scar, label)
                self.initial[name] = scar.proposed_name

    def names(self) -> list[tuple[BattleScar, forms.BoundField]]:
        return [(scar, self[name]) for name, scar in self.unnamed.items()]

    def naming(self) -> Operation:
        given = {scar.uuid: self.cleaned_data[name] for name, scar in self.unnamed.items()}
        return partial(
            scar_edits.name_each, names={uuid: name for uuid, name in given.items() if name}
        )
