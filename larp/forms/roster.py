"""Finding characters on the roster, and changing several at once."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms

from larp.forms.keyed import KeyedForm
from larp.forms.widgets import LongSelect
from larp.history.search import folded
from larp.models import Character, Chronicle
from larp.play.roster import character_edits
from larp.play.scenes import attendance
from larp.play.transaction.execute import Operation
from larp.text.fields import Line, UUIDListField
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


def _blanks_last(text: str) -> tuple[bool, str]:
    return not text, folded(text)


# Each leaves those who tie in the order of their names.
ORDERS: dict[str, tuple[str, Callable[[Character, Description], Any]]] = {
    "": ("Name, NPCs last", lambda each, _: each.npc),
    "name": ("Name", lambda each, _: 0),
    "player": ("Player", lambda each, _: _blanks_last(each.player_name)),
    "pack": ("Pack", lambda each, _: _blanks_last(each.pack)),
    "hurt": ("Most hurt first", lambda _, shown: (not shown.dead, -shown.marked)),
}


class RosterFilter(forms.Form):
    q = Line(label="Search", max_length=200, required=False, widget=forms.SearchInput)
    show = forms.ChoiceField(
        choices=[(key, label) for key, (label, _) in SHOWN.items()], required=False
    )
    pack = forms.ChoiceField(required=False, widget=LongSelect)
    sort = forms.ChoiceField(label="Order", required=False)

    def __init__(self, data: Any, chronicle: Chronicle, *, retired: bool) -> None:
        super().__init__(data, auto_id="filter-%s")
        listed = chronicle.characters.filter(copy_of="", retired=retired)
        self.everyone = list(listed.select_related("player", "scene").order_by("id"))
        # The pack that she is looking at may just have been emptied.
        packs = {each.pack for each in self.everyone} | {data.get("pack", "")[:80]}
        self.packs = sorted(packs - {""}, key=folded)
        pack: Any = self.fields["pack"]
        pack.label = chronicle.words.pack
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
        given, words = self.cleaned_data, folded(self.cleaned_data["q"]).split()
        is_shown, order = SHOWN[given["show"]][1], ORDERS[given["sort"]][1]
        found = [
            (each, each.describe())
            for each in self.everyone
            if given["pack"] in ("", each.pack) and _has(each, words) and is_shown(each)
        ]
        return sorted(found, key=lambda row: (order(*row), folded(row[0].name).lstrip("\"“'")))


def _has(character: Character, words: list[str]) -> bool:
    said = folded(f"{character} {character.player_name} {character.lineage} {character.home}")
    return all(word in said for word in words)


class SeveralForm(KeyedForm):
    CHANGES = {
        "npc": ("npc", True, "Now NPCs"),
        "retire": ("retired", True, "Retired"),
        "return": ("retired", False, "Back on the roster"),
    }

    characters = UUIDListField(error_messages={"required": "Tick at least one first."})
    change = forms.ChoiceField(choices=[(each, each) for each in (*CHANGES, "pc", "pack", "here")])
    pack = Line(max_length=80, required=False, widget=forms.TextInput({"list": "packs"}))

    def __init__(self, data: Any, chronicle: Chronicle) -> None:
        super().__init__(data)
        self.fields["pack"].label = chronicle.words.pack

    def operation(self) -> Operation:
        uuids, change, pack = (self.cleaned_data[name] for name in ("characters", "change", "pack"))
        if change == "pc":
            return partial(character_edits.make_players, uuids=uuids)
        if change == "here":
            return partial(attendance.mark, uuids=uuids, here=True)
        word = str(self.fields["pack"].label)
        joining = "pack", pack, f"{word} “{pack}”" if pack else f"No {word.lower()}"
        column, value, told = self.CHANGES.get(change, joining)
        return partial(
            character_edits.change_each, uuids=uuids, column=column, value=value, told=told
        )
