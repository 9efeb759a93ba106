"""The chronicle's weapons, Gifts and whatever other lists its system declares."""

from larp.models import EntryKind
from larp.play.transaction import edits
from larp.play.transaction.draft import Draft
from larp.play.transaction.edits import NO_FORM, Removed, Values
from rules import Refusal
from rules.core import codec
from rules.core.presets import PresetList

MOST_PRESETS = 30


def values_of(preset_list: PresetList, item: Values) -> Values:
    return {field.name: item.get(field.name) for field in preset_list.fields}


def add(draft: Draft, preset_list: PresetList, item: Values) -> None:
    items = list(draft.chronicle.presets(preset_list).values())
    if len(items) >= MOST_PRESETS:
        raise Refusal(f"A list holds at most {MOST_PRESETS}.", code="limit")
    _save(draft, preset_list, [*items, item], item)


def edit(
    draft: Draft, preset_list: PresetList, name: str, changes: Values, opened: Values = NO_FORM
) -> None:
    items = draft.chronicle.presets(preset_list)
    if name not in items:
        raise Removed
    edits.check(changes, opened, values_of(preset_list, items[name]))
    items[name] = {**items[name], **changes}
    _save(draft, preset_list, list(items.values()), items[name])


def remove(draft: Draft, preset_list: PresetList, name: str) -> None:
    items = draft.chronicle.presets(preset_list)
    if items.pop(name, None) is None:
        raise Removed
    _store(draft, preset_list, list(items.values()), f"{name} removed")


def _save(draft: Draft, preset_list: PresetList, items: list[Values], item: Values) -> None:
    naming, summary = preset_list.fields[0].name, preset_list.summary(item)
    if [each[naming].casefold() for each in items].count(item[naming].casefold()) > 1:
        raise Refusal("The list already has one of that name.", code="name_taken")
    if not summary:
        raise Refusal("As it stands, it would do nothing. Give it an amount.", code="no_effect")
    _store(draft, preset_list, items, f"{item[naming]}, {summary}")


def _store(draft: Draft, preset_list: PresetList, items: list[Values], told: str) -> None:
    chronicle = draft.chronicle
    chronicle.store_rules(lists={**chronicle.own_lists, preset_list.key: items})
    draft.entry.house = codec.dump(chronicle.house)
    draft.record(EntryKind.RECORD, f"{preset_list.title}: {told}.")
    draft.new_epoch()
