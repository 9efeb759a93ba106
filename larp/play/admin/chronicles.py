"""Starting a chronicle, and changing its settings."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.db import transaction

from larp.models import Chronicle, EntryKind, Member, Role, User
from larp.play.admin import stat_blocks
from larp.play.transaction import edits
from larp.play.transaction.draft import Draft
from larp.play.transaction.edits import NO_FORM, Values
from larp.security import rights
from larp.security.rights import Right
from rules import SYSTEMS
from rules.core import codec

SETTINGS = ("name", "time_zone", "player_entries")


@transaction.atomic
def found(user: User, system_key: str, basis: str = "", **columns: Any) -> Member:
    """Returns the founder, as the new chronicle's admin. `basis` names the rules to start from."""
    system = SYSTEMS[system_key]
    bases = system.houses.bases if system.houses else {}
    house = codec.dump(bases[basis][1] if basis in bases else system.house_type())
    chronicle = Chronicle.objects.create(system_key=system_key, stored_house=house, **columns)
    stat_blocks.suggest(chronicle)
    return chronicle.members.create(user=user, name=user.name, role=Role.ADMIN)


def settings_of(chronicle: Chronicle) -> Values:
    return {column: getattr(chronicle, column) for column in SETTINGS} | asdict(chronicle.own_house)


@rights.needs(Right.ADMINISTER)
def configure(draft: Draft, columns: Values, house: Values, opened: Values = NO_FORM) -> None:
    """Both hold only what changes. Earlier entries keep the house rules that they were under."""
    edits.check({**columns, **house}, opened, settings_of(draft.chronicle))
    save_settings(draft, columns, house)
    labels = {field.name: field.label for field in draft.system.house_fields}
    changed = (labels.get(name, name.replace("_", " ")) for name in [*columns, *house])
    draft.record(EntryKind.RECORD, f"Settings changed: {'; '.join(changed)}.")
    draft.new_epoch()


def save_settings(draft: Draft, columns: Mapping[str, Any], house: Mapping[str, Any]) -> None:
    chronicle = draft.chronicle
    for column, value in columns.items():
        setattr(chronicle, column, value)
    chronicle.save(update_fields=list(columns))
    changed = {**asdict(chronicle.own_house), **house}
    chronicle.store_rules(house=codec.build(draft.system.house_type, changed))
    draft.entry.house = codec.dump(chronicle.house)


def take_over(chronicle: Chronicle, user: User, admin: UUID | None = None) -> Member:
    """An imported chronicle's admins have no accounts. She becomes one of them."""
    admins = Member.objects.staff().filter(chronicle=chronicle, role=Role.ADMIN).order_by("id")
    member = (admins.filter(uuid=admin) if admin else admins.filter(name=user.name)).first()
    member = member or Member(chronicle=chronicle, name=user.name, role=Role.ADMIN)
    member.user = user
    member.save()
    return member
