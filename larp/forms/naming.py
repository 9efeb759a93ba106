from collections.abc import Iterable
from functools import partial
from typing import Any

from django import forms

from larp.forms.keyed import KeyedForm
from larp.models import BattleScar
from larp.play.scars import scar_edits
from larp.play.transaction.execute import Operation
from larp.text.fields import Line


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
                self.fields[name] = Line(label=label, max_length=80, required=False)
                self.initial[name] = scar.proposed_name

    def names(self) -> list[tuple[BattleScar, forms.BoundField]]:
        return [(scar, self[name]) for name, scar in self.unnamed.items()]

    def naming(self) -> Operation:
        given = {scar.uuid: self.cleaned_data[name] for name, scar in self.unnamed.items()}
        return partial(
            scar_edits.name_each, names={uuid: name for uuid, name in given.items() if name}
        )
