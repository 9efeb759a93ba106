"""The chronicle's weapons, Gifts and whatever other lists its system declares."""

from collections.abc import Iterable

from larp.models import Chronicle, EntryKind
from larp.play.transaction import edits
from larp.play.transaction.draft import Draft
from larp.play.transaction.edits import NO_FORM, Removed, Values
from rules import Refusal
from rules.core import codec
from rules.core.fields import Number
from rules.core.presets import SAME_AS, Item, PresetList

# What a chronicle stores of one list, other names included.
MOST_PRESETS = 200
MOST_OVERLAID = 1000


def values_of(preset_list: PresetList, item: Item) -> Values:
    """As its form opens, with an empty box for a figure that it does not have."""
    zero = {f.name for f in preset_list.fields if isinstance(f, Number) and f.blank == 0}
    figures = preset_list.figures(item)
    return figures | {name: figures[name] or None for name in zero}


def other_names(chronicle: Chronicle, preset_list: PresetList) -> dict[str, str]:
    """Each that the chronicle has said is the same as an item, with that item's name."""
    stored = chronicle.own_lists.get(preset_list.key, ())
    return {each[preset_list.naming]: each[SAME_AS] for each in stored if each.get(SAME_AS)}


def add(draft: Draft, preset_list: PresetList, item: Item) -> None:
    stored, item = _stored(draft, preset_list), _checked(preset_list, item)
    _check_is_new(preset_list, stored, item[preset_list.naming])
    _check_room(preset_list, stored)
    _store(draft, preset_list, [*stored, item], _told(preset_list, item))


def edit(
    draft: Draft, preset_list: PresetList, name: str, changes: Values, opened: Values = NO_FORM
) -> None:
    if (was := draft.chronicle.presets(preset_list).get(name)) is None:
        raise Removed
    shown = values_of(preset_list, {**was, **changes})
    edits.check({each: shown[each] for each in changes}, opened, values_of(preset_list, was))
    item = _checked(preset_list, {**was, **changes})
    stored, new_name = _stored(draft, preset_list), item[preset_list.naming]
    if usual := preset_list.shipped(name):
        if new_name != name:
            reason = f"{name} is one of Scarbook’s own, and keeps its name."
            raise Refusal(reason, code="shipped")
        if not preset_list.differs(item, usual):
            return put_back(draft, preset_list, name)
    if preset_list.match(new_name) != preset_list.match(name):
        _check_is_new(preset_list, _without(preset_list, stored, name), new_name)
    if all(each[preset_list.naming] != name for each in stored):
        _check_room(preset_list, stored)
        stored.append(item)
    replaced = _replaced(preset_list, stored, name, item)
    return _store(draft, preset_list, replaced, _told(preset_list, item))


def remove(draft: Draft, preset_list: PresetList, name: str) -> None:
    """Its other names go with it."""
    if name not in draft.chronicle.presets(preset_list):
        raise Removed
    if preset_list.shipped(name):
        reason = f"{name} is one of Scarbook’s own. It can be changed, but not removed."
        raise Refusal(reason, code="shipped")
    left = _without(preset_list, _stored(draft, preset_list), name)
    _store(draft, preset_list, left, f"{name} removed")


def put_back(draft: Draft, preset_list: PresetList, name: str) -> None:
    """It follows Scarbook's figures again, and so takes any later correction of them."""
    if not preset_list.shipped(name):
        raise Refusal(f"Scarbook has no figures of its own for {name}.", code="not_found")
    left = (each for each in _stored(draft, preset_list) if each[preset_list.naming] != name)
    _store(draft, preset_list, left, f"{name} has Scarbook’s figures")


def add_other_name(draft: Draft, preset_list: PresetList, name: str, same_as: str) -> None:
    """It names an item itself, and never another of its other names."""
    item = draft.chronicle.index(preset_list).get(preset_list.match(same_as))
    if item is None:
        raise Refusal(f"“{same_as}” is no longer on the list.", code="not_found")
    stored, meant = _stored(draft, preset_list), item[preset_list.naming]
    _check_is_new(preset_list, stored, name)
    _check_room(preset_list, stored)
    other = {preset_list.naming: name, SAME_AS: meant}
    _store(draft, preset_list, [*stored, other], f"{name} is the same as {meant}")


def remove_other_name(draft: Draft, preset_list: PresetList, name: str) -> None:
    if (meant := other_names(draft.chronicle, preset_list).get(name)) is None:
        raise Removed
    left = (each for each in _stored(draft, preset_list) if each[preset_list.naming] != name)
    _store(draft, preset_list, left, f"{name} is no longer the same as {meant}")


def _stored(draft: Draft, preset_list: PresetList) -> list[Item]:
    unedited = () if preset_list.overlaid else preset_list.defaults
    return list(draft.chronicle.own_lists.get(preset_list.key, unedited))


def _is_same_as(preset_list: PresetList, other: Item, name: str) -> bool:
    return SAME_AS in other and preset_list.match(other[SAME_AS]) == preset_list.match(name)


def _without(preset_list: PresetList, stored: list[Item], name: str) -> list[Item]:
    return [
        each
        for each in stored
        if each[preset_list.naming] != name and not _is_same_as(preset_list, each, name)
    ]


def _replaced(preset_list: PresetList, stored: list[Item], name: str, item: Item) -> list[Item]:
    """It keeps its place, and its other names follow it, but for one that is now its name."""
    naming, match = preset_list.naming, preset_list.match
    found = []
    for each in stored:
        if not _is_same_as(preset_list, each, name):
            found.append(item if each[naming] == name else each)
        elif match(each[naming]) != match(item[naming]):
            found.append({**each, SAME_AS: item[naming]})
    return found


def _checked(preset_list: PresetList, given: Item) -> Item:
    item = preset_list.figures(given)
    preset_list.check(item)
    if not (preset_list.in_full(item) or preset_list.test(item)):
        raise Refusal("As it stands, it would do nothing. Give it an amount.", code="no_effect")
    return item


def _check_is_new(preset_list: PresetList, stored: list[Item], name: str) -> None:
    if item := preset_list.index({preset_list.key: stored}).get(preset_list.match(name)):
        reason = f"The list already has one of that name: “{item[preset_list.naming]}”."
        raise Refusal(reason, code="name_taken")


def _check_room(preset_list: PresetList, stored: list[Item]) -> None:
    most = MOST_OVERLAID if preset_list.overlaid else MOST_PRESETS
    if len(stored) >= most:
        raise Refusal(f"A chronicle keeps at most {most:,} of its own on a list.", code="limit")


def _told(preset_list: PresetList, item: Item) -> str:
    parts = item[preset_list.naming], preset_list.test(item), preset_list.in_full(item)
    return ", ".join(filter(None, parts)).removesuffix(".")


def _store(draft: Draft, preset_list: PresetList, items: Iterable[Item], told: str) -> None:
    chronicle = draft.chronicle
    lists = {**chronicle.own_lists, preset_list.key: list(items)}
    if preset_list.overlaid and not lists[preset_list.key]:
        del lists[preset_list.key]
    chronicle.store_rules(lists=lists)
    draft.entry.house = codec.dump(chronicle.house)
    draft.record(EntryKind.RECORD, f"{preset_list.title}: {told}.")
    draft.new_epoch()
