"""Loading an exported chronicle as a new one: whole, checked, or not at all."""

from collections.abc import Callable
from typing import Any
from zoneinfo import ZoneInfo

import msgspec
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, models, transaction

from larp.exchange.chronicle_file.parsing import Document
from larp.exchange.chronicle_file.tables import CHRONICLE, TABLES, Table, key_of
from larp.exchange.found import FileError
from larp.models import Card, Chronicle, Step
from larp.models.direct import update_rows
from larp.play.envelope import Envelope
from larp.play.write import write
from larp.record import verify
from rules import SYSTEMS
from rules.display import counted

UNUSABLE = (*verify.UNREADABLE, ValidationError, IntegrityError, DataError, ArithmeticError)


@transaction.atomic
def load(document: Document, progress: Callable[[str], object] = str) -> Chronicle:
    """Nobody can open it yet: the caller gives one of its admins an account."""
    loader = _Loader()
    try:
        chronicle = loader.chronicle(document["chronicle"])
        for table in TABLES:
            progress(f"Loading {len(document[table.key]):,} {table.key.replace('_', ' ')}.")
            loader.table(table, document[table.key], chronicle)
        loader.link_up()
        last = chronicle.entries.aggregate(last=models.Max("number"))["last"]
        chronicle.revision = last or 0
        chronicle.save()
        progress("Checking it.")
        loader.where = "what its characters and journal hold"
        _check(chronicle)
    except UNUSABLE as error:
        cause = error.messages[0] if isinstance(error, ValidationError) else repr(error)[:200]
        raise FileError(f"The file is damaged, in {loader.where}: {cause}") from error
    Card.objects.bulk_create(Card(character=c) for c in chronicle.characters.filter(copy_of=""))
    # It leaves no entry, and sets any running clock going from now.
    write(Envelope(chronicle.pk, None), lambda draft: draft.new_epoch())
    return chronicle


def contents(chronicle: Chronicle) -> str:
    counts = {
        "character": chronicle.characters.filter(copy_of="").count(),
        "scene": chronicle.scenes.count(),
        "journal line": chronicle.entries.count(),
        chronicle.words.scar: chronicle.scars.count(),
    }
    return ", ".join([chronicle.system.title, *(counted(n, noun) for noun, n in counts.items())])


def _check(chronicle: Chronicle) -> None:
    """Whatever a page would fail to show is a fault too."""
    if fault := next(verify.faults_in(chronicle), None):
        raise FileError(f"The file does not hang together. {fault}")
    system = chronicle.system
    ZoneInfo(chronicle.time_zone)
    for preset_list in system.presets:
        list(map(preset_list.summary, chronicle.presets(preset_list).values()))
    for scene in chronicle.scenes.all():
        scene.moment.after(1, system)
    for character in chronicle.characters.all():
        character.describe()
        system.new_state(system.sheet_values(character.state))
    for scar in chronicle.scars.all():
        str(scar.cause_label)
    told = Step.objects.filter(character__chronicle=chronicle, stored_notes__isnull=False)
    for step in told.only("stored_notes").iterator():
        system.explain(step.notes, staff=True, names={})


class _Loader:
    def __init__(self) -> None:
        self.where = "the chronicle"
        # For each model, its rows' ids by the names that the file gives them.
        self.ids: dict[Any, dict[Any, int]] = {}
        # References to rows that were not loaded yet: (row, field, the file's name for it).
        self.loose: list[tuple[Any, Any, Any]] = []

    def chronicle(self, written: Document) -> Chronicle:
        if written["system_key"] not in SYSTEMS:
            raise FileError("Its rule system is from a newer Scarbook. Upgrade, then import it.")
        fields = map(Chronicle._meta.get_field, CHRONICLE.split())
        return Chronicle.objects.create(
            **{f.name: _value(f, written[key_of(f.name)]) for f in fields}
        )

    def table(self, table: Table, written: list[Document], chronicle: Chronicle) -> None:
        fields, rows = table.fields, []
        for place, each in enumerate(written):
            self.where = f"{table.key}, row {place + 1}"
            row = table.model(**{"chronicle": chronicle} if table.chronicle == "chronicle" else {})
            for field in fields:
                value = each[key_of(field.name)]
                if not field.is_relation or value is None:
                    setattr(row, field.attname, _value(field, value))
                elif field.related_model in self.ids:
                    setattr(row, field.attname, self.ids[field.related_model][value])
                else:
                    self.loose.append((row, field, value))
            rows.append(row)
        self.where = table.key
        table.model.objects.bulk_create(rows, batch_size=500)
        names = (each.get("uuid", place) for place, each in enumerate(written))
        self.ids[table.model] = {name: row.pk for name, row in zip(names, rows, strict=True)}

    def link_up(self) -> None:
        for row, field, name in self.loose:
            setattr(row, field.attname, self.ids[field.related_model][name])
        for field in {field for _, field, _ in self.loose}:
            update_rows([row for row, its, _ in self.loose if its is field], [field.name])


def _value(field: Any, written: Any) -> Any:
    if written is None and field.null:
        return None
    if written is None or "\0" in (written if isinstance(written, str) else ""):
        raise ValidationError(f"{key_of(field.name)} is missing, or is not text.")
    if isinstance(field, models.JSONField):
        return msgspec.convert(written, Document)
    value = field.to_python(written)
    field.run_validators(value)
    if field.choices and value and value not in dict(field.choices):
        raise ValidationError(f"“{value}” is not a {field.name}.")
    if isinstance(field, models.DateTimeField) and not (value.tzinfo and value.year >= 1900):
        raise ValidationError(f"{field.name} is not a time with a zone.")
    return value
