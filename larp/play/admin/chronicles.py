"""Starting a chronicle, and changing its settings."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.db import transaction

from larp.models import Chronicle, EntryKind, Member, Role, User
from larp.play.admin import stat_blocks
from larp.play.transaction.draft import Draft
from larp.security import rights
from larp.security.rights import Right
from rules import SYSTEMS
from rules.core import codec
from rules.core.actions import PresetList


@transaction.atomic
def found(user: User, system_key: str, **columns: Any) -> Member:
    """Returns the founder, as the new chronicle's admin."""
    house = codec.dump(SYSTEMS[system_key].house_type())
    chronicle = Chronicle.objects.create(system_key=system_key, stored_house=house, **columns)
    stat_blocks.suggest(chronicle)
    return chronicle.members.create(user=user, name=user.name, role=Role.ADMIN)


@rights.needs(Right.ADMINISTER)
def configure(draft: Draft, columns: Mapping[str, Any], house: Mapping[str, Any]) -> None:
    """Both hold only what changes. Earlier entries keep the house rules that they were under."""
    save_settings(draft, columns, house)
    labels = {field.name: field.label for field in draft.system.house_fields}
    changed = (labels.get(name, name.replace("_", " ")) for name in [*columns, *house])
    draft.record(EntryKind.RECORD, f"Settings changed: {'; '.join(changed)}.")
    draft.new_epoch()


def save_settings(draft: Draft, columns: Mapping[str, Any], house: Mapping[str, Any]) -> None:
    chronicle = draft.chronicle
    for column, value in columns.items():
        setattr(chronicle, column, value)
    chronicle.house = codec.build(draft.system.house_type, {**asdict(chronicle.house), **house})
    chronicle.stored_house = draft.entry.house = codec.dump(chronicle.house)
    chronicle.save(update_fields=[*columns, "stored_house"])


def put_preset(
    draft: Draft, preset_list: PresetList, name: str, item: Mapping[str, Any] | None
) -> None:
    """Replace the item of that name, remove it with None, or with no name add one."""
    chronicle, name_field = draft.chronicle, preset_list.fields[0].name
    items = {**chronicle.presets(preset_list), name: item}
    chronicle.stored_presets[preset_list.key] = [each for each in items.values() if each]
    chronicle.save(update_fields=["stored_presets"])
    told = f"{item[name_field]}, {preset_list.summary(item)}" if item else f"{name} removed"
    draft.record(EntryKind.RECORD, f"{preset_list.title}: {told}.")
    draft.new_epoch()


def take_over(chronicle: Chronicle, user: User, admin: UUID | None = None) -> Member:
    """An imported chronicle's admins have no accounts. She becomes one of them."""
    admins = Member.objects.staff().filter(chronicle=chronicle, role=Role.ADMIN).order_by("id")
    member = (admins.filter(uuid=admin) if admin else admins.filter(name=user.name)).first()
    member = member or Member(chronicle=chronicle, name=user.name, role=Role.ADMIN)
    member.user = user
    member.save()
    return member
