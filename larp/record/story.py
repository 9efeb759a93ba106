"""How a scar came about, and all that has been said and done about it since."""

from dataclasses import asdict, dataclass
from datetime import datetime

from larp.models import BattleScar, Chronicle, ScarEdit
from larp.models.scar import BY_HAND, grade_labels
from larp.record import journal
from rules import codec
from rules.fields import Choice

LONGEST_STORY = 60
Kind = ScarEdit.Kind
TOLD_COLUMNS = (
    "grade",
    "chop",
    "name",
    "description",
    "effect",
    "glory",
    "proposed_name",
    "proposed_description",
)


@dataclass(frozen=True)
class Event:
    what: str
    who: str
    when: datetime
    remark: str
    reason: str = ""
    changes: tuple[str, ...] = ()


def blows(scar: BattleScar, *, staff: bool) -> list[journal.Line]:
    """Her part in the scar's scene up to its chop, oldest first, corrections and all."""
    if scar.cause == BY_HAND:
        return []
    entries = journal.of_character(scar.character).filter(position__lte=scar.last_entry.position)
    if scar.scene:
        # From when she joined it. The chop may have been answered after the scene ended.
        start = scar.character.steps.filter(source__scene=scar.scene).order_by("place").first()
        entries = entries.filter(position__gte=start.source.position) if start else entries
    reader = journal.Reader(scar.chronicle, scar.character, staff)
    return reader.lines(list(entries[:LONGEST_STORY])[::-1])


def house_rules(scar: BattleScar) -> list[tuple[str, str, bool]]:
    """(switch, setting, whether it is a departure from the default), as when it was gained."""
    system = scar.chronicle.system
    house, usual = (
        asdict(codec.load(scar.entry.house, system.house_type)),
        asdict(system.house_type()),
    )
    told = []
    for field in system.house_fields:
        value = house[field.name]
        if isinstance(field, Choice):
            setting = dict(field.options)[value]
        elif isinstance(value, bool):
            setting = "Yes" if value else "No"
        else:
            setting = ", ".join(value) if isinstance(value, tuple) else str(value)
        told.append(
            (field.label, "No limit" if value is None else setting, value != usual[field.name])
        )
    return told


def events(scar: BattleScar, *, staff: bool) -> list[Event]:
    edits = scar.edits.select_related("entry__member", "entry__asked_by").order_by("id")
    if not staff:
        said = edits.filter(kind__in=[Kind.QUERIED, Kind.REPLIED])
        return [
            Event(e.get_kind_display(), e.entry.author, e.entry.received_at, e.remark) for e in said
        ]
    return [
        Event(
            edit.get_kind_display(),
            edit.entry.author,
            edit.entry.received_at,
            edit.remark,
            edit.entry.reason,
            _changes(scar.chronicle, edit),
        )
        for edit in edits
    ]


def _changes(chronicle: Chronicle, edit: ScarEdit) -> tuple[str, ...]:
    told = []
    for column in TOLD_COLUMNS:
        if column in edit.changes:
            labels = grade_labels(chronicle) if column == "grade" else {}
            before, after = (
                labels.get(v, v) if v not in (None, "") else "" for v in edit.changes[column]
            )
            was = f"“{before}” → " if before != "" else ""
            told.append(f"{column.replace('_', ' ').capitalize()}: {was}“{after}”")
    if "vanished" in edit.changes:
        gone = edit.changes["vanished"][1]
        told.append("What caused it is gone, so it is voided." if gone else "It stands again.")
    return tuple(told)
