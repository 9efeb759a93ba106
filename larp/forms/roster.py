"""Finding characters on the roster, and changing several at once."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from django import forms

from larp.forms.keyed import KeyedForm
from larp.forms.widgets import LongSelect
from larp.models import Character, Chronicle
from larp.play.roster import character_edits
from larp.play.scenes import attendance
from larp.play.transaction.execute import Operation
from larp.text.fields import Line, UUIDListField
from larp.text.names import SortKey, has_words, natural, pack_key, pack_spellings
from rules.core.display import Description

Row = tuple[Character, Description]

SHOWN: dict[str, tuple[str, Callable[[Character], object]]] = {
    "": ("Everyone", lambda each: True),
    "pcs": ("Players’ characters", lambda each: not each.npc),
    "npcs": ("NPCs", lambda each: each.npc),
    "guests": ("Guests", lambda each: each.guest),
    "here": ("Here tonight", lambda each: each.here),
    "absent": ("Not here", lambda each: not (each.here or each.npc)),
    "hurt": ("Hurt", lambda each: each.describe().marked),
}


def _blanks_last(text: str) -> tuple[bool, SortKey]:
    return not text, natural(text)


# Each leaves those who tie in the order of their names.
ORDERS: dict[str, tuple[str, Callable[[Character, Description], Any]]] = {
    "": ("Name, NPCs last", lambda each, _: each.npc),
    "name": ("Name", lambda each, _: 0),
    "player": ("Player", lambda each, _: _blanks_last(each.player_name)),
    "pack": ("Pack", lambda each, _: _blanks_last(each.pack)),
    "hurt": ("Most hurt first", lambda _, shown: (not shown.dead, -shown.marked)),
}


def with_pack_as_listed(data: Any, packs: Mapping[str, str]) -> Any:
    """An address may spell a pack in another case than the list does."""
    if data and (listed := packs.get(pack_key(data.get("pack", "")))):
        data = data.copy()
        data["pack"] = listed
    return data


class RosterFilter(forms.Form):
    q = Line(label="Search", max_length=200, required=False, widget=forms.SearchInput)
    show = forms.ChoiceField(
        choices=[(key, label) for key, (label, _) in SHOWN.items()], required=False
    )
    pack = forms.ChoiceField(required=False, widget=LongSelect)
    sort = forms.ChoiceField(label="Order", required=False)

    def __init__(self, data: Any, chronicle: Chronicle, *, retired: bool) -> None:
        listed = chronicle.characters.filter(copy_of="", retired=retired)
        self.everyone = list(listed.select_related("player", "scene").order_by("id"))
        # The pack that she is looking at may just have been emptied.
        asked = data.get("pack", "")[:80]
        packs = pack_spellings(each.pack for each in self.everyone)
        packs = packs if pack_key(asked) in packs else pack_spellings([*packs.values(), asked])
        super().__init__(with_pack_as_listed(data, packs), auto_id="filter-%s")
        self.packs = list(packs.values())
        pack: Any = self.fields["pack"]
        pack.label = chronicle.pack_label(self.everyone)
        pack.choices = [("", "Any"), *((each, each) for each in self.packs)]
        sort: Any = self.fields["sort"]
        labels = {key: label for key, (label, _) in ORDERS.items()} | {"pack": pack.label}
        sort.choices = list(labels.items())

    @property
    def narrows(self) -> bool:
        return bool(set(self.changed_data) - {"sort"})

    def rows(self) -> list[Row]:
        if not self.is_valid():
            return []
        given, pack = self.cleaned_data, pack_key(self.cleaned_data["pack"])
        is_shown, order = SHOWN[given["show"]][1], ORDERS[given["sort"]][1]
        rows = (
            (each, each.describe())
            for each in self.everyone
            if pack in ("", pack_key(each.pack)) and is_shown(each)
        )
        found = (row for row in rows if not given["q"] or has_words(_text_of(*row), given["q"]))
        return sorted(found, key=lambda row: (order(*row), natural(row[0].name)))


def _text_of(character: Character, shown: Description) -> str:
    """All that her row says, in roster/list.html."""
    about = character.name, shown.nature, character.lineage, character.visiting
    tonight = character.scene or "Here" * character.here
    rest = character.player_name, "NPC" * character.npc, shown.summary, str(tonight)
    return " · ".join((*about, *rest))


class SeveralForm(KeyedForm):
    CHANGES = {
        "npc": ("npc", True, "Now NPCs"),
        "retire": ("retired", True, "Retired"),
        "return": ("retired", False, "Back on the roster"),
    }

    characters = UUIDListField(error_messages={"required": "Tick at least one first."})
    change = forms.ChoiceField(choices=[(each, each) for each in (*CHANGES, "pc", "pack", "here")])
    pack = Line(max_length=80, required=False, widget=forms.TextInput({"list": "packs"}))

    def __init__(self, data: Any, pack_label: str) -> None:
        super().__init__(data)
        self.fields["pack"].label = pack_label

    def operation(self) -> Operation:
        uuids, change, pack = (self.cleaned_data[name] for name in ("characters", "change", "pack"))
        if change == "pc":
            return partial(character_edits.make_players, uuids=uuids)
        if change == "here":
            return partial(attendance.mark, uuids=uuids, here=True)
        if change == "pack":
            return partial(character_edits.set_pack, uuids=uuids, pack=pack)
        column, value, told = self.CHANGES[change]
        return partial(
            character_edits.change_each, uuids=uuids, column=column, value=value, told=told
        )
