import json
from argparse import ArgumentParser
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from larp.exchange import brief_sheet, dates, files, importing, preview
from larp.exchange.choices import CONTENTS, Choices, EitherKind
from larp.exchange.found import Reading
from larp.exchange.preview import Candidate
from larp.management import arguments
from larp.models import Chronicle
from larp.play.transaction.envelope import Envelope
from larp.play.transaction.execute import execute
from rules import SYSTEMS, Refusal
from rules.core import codec
from rules.core.records import Record, without_source
from rules.core.system import State
from rules.systems import DEFAULT_SYSTEM

PROGRESS_EVERY = 2000
POOLS = ("rage", "gnosis", "willpower", "blood")
AS_WRITTEN = ("player", "pack", "tribe", "auspice")


class Command(BaseCommand):
    help = "Import a Grapevine file, a roster or a scar log into a chronicle."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        arguments.add_chronicle(parser)
        parser.add_argument("--dry-run", action="store_true", help="Show, and change nothing.")
        parser.add_argument("--json", action="store_true", help="Print a list of objects.")
        parser.add_argument("--dates", choices=dates.ORDERS, help="How to read 03/04/2025.")
        parser.add_argument("--holds", choices=CONTENTS, help="If the file could be either.")
        parser.add_argument(
            "--accept-matches", action="store_true", help="Take each row’s one suggested match."
        )
        parser.add_argument(
            "--overwrite-edits", action="store_true", help="Replace what was changed in Scarbook."
        )
        parser.add_argument(
            "--skip-errors", action="store_true", help="Import the rest, if some rows are in error."
        )

    def handle(self, *, file: Path, chronicle: str | None, dry_run: bool, **options: Any) -> None:
        choices = Choices(
            options["dates"] or "", options["holds"] or "", overwrite=options["overwrite_edits"]
        )
        with arguments.reading(file) as opened:
            into = (
                _empty_chronicle()
                if dry_run and not chronicle
                else arguments.chronicle_named(chronicle)
            )
            reading = files.read(opened, file.name, into.system)
        candidates = self._sorted(into, reading, choices)
        # Matching a character can bring suggestions for her scars.
        while options["accept_matches"] and (more := _sole_suggestions(candidates, choices)):
            choices = replace(choices, matches={**choices.matches, **more})
            candidates = self._sorted(into, reading, choices)
        reading_notes = choices.chosen_reading(reading).notes
        errors = [each.error for each in candidates if each.error]
        if errors and not (dry_run or options["skip_errors"]):
            advice = "Nothing was imported. Mend those rows, or add --skip-errors."
            raise CommandError("\n".join([*errors[:50], advice]))
        if not dry_run and any(each.applies for each in candidates):
            self._progress(len(candidates), "Saving.")
            try:
                execute(Envelope(into.pk, None), importing.operation(reading, choices))
            except Refusal as refusal:
                raise CommandError(refusal.reason) from refusal
        if options["json"]:
            self.stdout.write(json.dumps([_as_json(into, each) for each in candidates], indent=2))
            for line in (*reading_notes, *errors):
                self.stderr.write(line, style_func=str)
            return
        for each in candidates:
            told = [f"{each.found.name}: {each.error or each.status}", *each.changes, *_notes(each)]
            self.stdout.write("\n    ".join(told))
        total = f"{'Would import' if dry_run else 'Imported'}: {importing.in_words(candidates)}."
        self.stdout.write("\n".join([*reading_notes, total]))

    def _sorted(self, into: Chronicle, reading: Reading, choices: Choices) -> list[Candidate]:
        candidates = []
        try:
            for count, each in enumerate(preview.candidates(into, reading, choices), 1):
                candidates.append(each)
                if count % PROGRESS_EVERY == 0:
                    self._progress(count, f"Checked {count:,} of {len(reading.rows):,}.")
        except EitherKind as error:
            raise CommandError(f"{error} Add --holds roster or --holds scars.") from error
        except dates.Ambiguous as error:
            raise CommandError(f"{error} Add --dates day-first or --dates month-first.") from error
        return candidates

    def _progress(self, rows: int, text: str) -> None:
        if rows >= PROGRESS_EVERY:
            self.stderr.write(text, style_func=str)


def _sole_suggestions(candidates: list[Candidate], choices: Choices) -> dict[str, str]:
    uuids = defaultdict(set)
    for suggestion in (each for candidate in candidates for each in candidate.suggestions):
        if not suggestion.taken and suggestion.place not in choices.matches:
            uuids[suggestion.place].add(suggestion.uuid)
    return {place: found.pop() for place, found in uuids.items() if len(found) == 1}


def _notes(candidate: Candidate) -> list[str]:
    suggested = (
        f"{'Taken to be' if each.taken else 'May be'} the same as {each.label}."
        for each in candidate.suggestions
    )
    return [*candidate.notes, *candidate.kept, *suggested]


def _empty_chronicle() -> Chronicle:
    house = codec.dump(SYSTEMS[DEFAULT_SYSTEM].house_type())
    return Chronicle(system_key=DEFAULT_SYSTEM, stored_house=house)


def _as_read(chronicle: Chronicle, candidate: Candidate) -> tuple[Record, State | None]:
    """Her record, and the state that it gives. A row in error, or a scar, has no state."""
    found, sheets, state = candidate.found, chronicle.system.sheets, candidate.state
    if state is None:
        return found.record or Record(""), None
    if found.record and candidate.character:
        state = sheets.from_record(found.record, chronicle.own_lists).state
    shown = preview.describe(chronicle, state)
    taken = sheets.spreadsheets.as_record(sheets.values(state), shown, found.cells)
    if found.record:
        # Only the rules can pick a ghoul's Disciplines out.
        return replace(found.record, gifts=taken.gifts or found.record.gifts), state
    track = tuple(level.name for level in shown.levels for _ in level.boxes)
    return replace(taken, track=track), state


def _unlisted(chronicle: Chronicle, record: Record, state: State | None) -> Sequence[str]:
    if state is None or chronicle.system.powers is None:
        return record.gifts
    return brief_sheet.unlisted_powers(chronicle, state, preview.describe(chronicle, state))


def _as_json(chronicle: Chronicle, candidate: Candidate) -> dict[str, Any]:
    """Its keys are public, and the same in every system."""
    found, (record, state) = candidate.found, _as_read(chronicle, candidate)
    weapons = chronicle.weapons_of(state) if state else ()
    # A character of the type "various" has Tempers instead of these fields.
    pools = {} if record.creature == "various" else record.pools
    return {
        "name": found.name,
        "type": record.creature,
        "breed": record.breed,
        **{pool: pools[pool][0] if pool in pools else 0 for pool in POOLS},
        "track": record.track,
        "physical": len(record.physical_traits),
        "social": len(record.social_traits),
        "mental": len(record.mental_traits),
        "abilities": dict(Counter(record.abilities)),
        "merits": record.merits,
        "weapons": [each[chronicle.weapon_list.naming] for each in weapons],
        "gifts": list(map(without_source, record.gifts)),
        "unlisted_gifts": list(map(without_source, _unlisted(chronicle, record, state))),
        "generation": record.generation,
        **{column: found.cells.get(column, "") for column in AS_WRITTEN},
        "status": candidate.status,
        "changes": candidate.changes,
        "notes": _notes(candidate),
        "left_out": candidate.error,
    }
