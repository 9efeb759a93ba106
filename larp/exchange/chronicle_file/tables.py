"""The format of an exported chronicle. docs/exporting.md describes it for other programs.

Columns are listed here, not taken from the models, so that a model can change and this need not.
"""

from dataclasses import dataclass
from typing import Any

from larp.models import BattleScar, Character, Entry, Member, ScarEdit, Scene, Step, WaitingCommand

FORMAT = "scarbook-chronicle"
VERSION = 1
CHRONICLE = "name system_key time_zone player_entries stored_house stored_presets"


@dataclass(frozen=True)
class Table:
    key: str
    model: Any
    # Separated by spaces. A row is known by its `uuid`, or with none by its place in the list.
    columns: str
    chronicle: str = "chronicle"

    @property
    def fields(self) -> list[Any]:
        return [self.model._meta.get_field(name) for name in self.columns.split()]


def key_of(column: str) -> str:
    return column.removeprefix("stored_")


TABLES = (
    Table("members", Member, "uuid name role removed"),
    Table("scenes", Scene, "uuid name stored_moment started_at ended_at"),
    Table(
        "characters",
        Character,
        "uuid name player pack tribe auspice npc retired copy_of copy_number stored_state places "
        "last_step own_step scene position reveal alias",
    ),
    Table(
        "entries",
        Entry,
        "uuid number position key kind summary reason echo member asked_by made_at received_at "
        "scene left_scene moment_before moment_after house changes corrects",
    ),
    Table(
        "steps",
        Step,
        "entry source character place command void edit before after stored_notes stored_scars",
        "character__chronicle",
    ),
    Table(
        "scars",
        BattleScar,
        "uuid character origin cause scene gained_at revision played_grade chop entry last_entry "
        "recorded_by storyteller own_chop overruled revived vanished grade name description "
        "effect glory proposed_name proposed_description healed voided review self_approved",
    ),
    Table("scar_edits", ScarEdit, "scar entry kind changes remark", "scar__chronicle"),
    Table(
        "waiting",
        WaitingCommand,
        "uuid key member asker target target_name label command reason scene fight round made_at "
        "status unread",
    ),
)
