"""The format of an exported chronicle. docs/formats.md describes it for other programs.

Columns are listed here, not taken from the models, so that a model can change and this need not.
A new column goes in its table's `added`, and a new table is `optional`, so that older files open.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from larp.models import (
    Attendance,
    BattleScar,
    Character,
    Chronicle,
    Copied,
    Encounter,
    EncounterLine,
    Entry,
    ImportedFile,
    Member,
    Night,
    NightScene,
    Papers,
    ScarEdit,
    Scene,
    StatBlock,
    Stay,
    Step,
    WaitingCommand,
)

FORMAT = "scarbook-chronicle"
VERSION = 1


@dataclass(frozen=True)
class Table:
    key: str
    model: Any
    # Separated by spaces. A row is known by its `uuid`, or with none by its place in the list.
    columns: str
    chronicle: str = "chronicle"
    # Columns that a file may lack. They then take the model's defaults.
    added: str = ""
    optional: bool = False

    @cached_property
    def fields(self) -> list[Any]:
        return [self.model._meta.get_field(name) for name in f"{self.columns} {self.added}".split()]

    @property
    def has_uuid(self) -> bool:
        return self.columns.startswith("uuid")

    def rows_of(self, chronicle: Chronicle) -> Any:
        rows = self.model._base_manager.using(chronicle._state.db)
        return rows.filter(**{self.chronicle: chronicle}).order_by("pk")


def key_of(column: str) -> str:
    return column.removeprefix("stored_")


CHRONICLE = Table(
    "chronicle", Chronicle, "name system_key time_zone player_entries stored_house stored_presets"
)
TABLES = (
    Table("members", Member, "uuid name role removed"),
    Table("scenes", Scene, "uuid name stored_moment started_at ended_at"),
    Table(
        "characters",
        Character,
        "uuid name player pack tribe auspice npc retired copy_of copy_number stored_state places "
        "last_step own_step scene position reveal alias",
        added="ran side ambush reveal_as attacks note arrived_at guest home stay "
        "stored_declaration",
    ),
    Table(
        "entries",
        Entry,
        "uuid number position key kind summary reason echo member asked_by made_at received_at "
        "scene left_scene moment_before moment_after house changes corrects",
        added="to_all",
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
        added="gained_in stored_claim traits_down category applies_when",
    ),
    Table("scar_edits", ScarEdit, "scar entry kind changes remark", "scar__chronicle"),
    Table(
        "waiting",
        WaitingCommand,
        "uuid key member asker target target_name label command reason scene fight round made_at "
        "status unread",
        added="undoes stage asker_name echo late_since",
    ),
    Table("imported_files", ImportedFile, "entry_uuid name said", added="source", optional=True),
    Table(
        "blocks",
        StatBlock,
        "uuid name minor stored_sheet attacks side reveal alias note suggested",
        optional=True,
    ),
    Table("encounters", Encounter, "uuid name hidden suggested", optional=True),
    Table(
        "encounter_lines",
        EncounterLine,
        "encounter block character count",
        "encounter__chronicle",
        optional=True,
    ),
    Table("papers", Papers, "uuid character entry file", optional=True),
    Table(
        "stays",
        Stay,
        "uuid character entry papers_id traveller old_scars sent sending edition",
        added="to_hand_over",
        optional=True,
    ),
    Table("nights", Night, "uuid day opened_at first_entry ended_at last_entry", optional=True),
    Table("night_scenes", NightScene, "night scene", "night__chronicle", optional=True),
    Table("attendance", Attendance, "night character", "night__chronicle", optional=True),
    Table(
        "copied", Copied, "character up_to entry taken_back", "character__chronicle", optional=True
    ),
)
