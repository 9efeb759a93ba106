"""From a file and what was chosen in its preview, to the plan of an import."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import partial

from larp.exchange import preview
from larp.exchange.choices import Choices
from larp.exchange.found import Reading
from larp.exchange.preview import Candidate, Status
from larp.exchange.spreadsheets import columns
from larp.models import Chronicle
from larp.play.imports import characters
from larp.play.transaction.execute import Operation

WORDS = {
    Status.NEW: "new",
    Status.CHANGED: "changed",
    Status.SAME: "the same",
    Status.ERROR: "in error",
}


def operation(reading: Reading, choices: Choices, left_out: Collection[int] = ()) -> Operation:
    def make_plan(chronicle: Chronicle) -> characters.Plan:
        candidates = preview.candidates(chronicle, reading, choices)
        sound = [each for each in candidates if not each.error and each.number not in left_out]
        summary = in_words([each for each in sound if each.applies])
        return characters.Plan(
            reading.file_name, choices.chosen_reading(reading).source, sound, summary
        )

    return partial(characters.bring_in, make_plan=make_plan)


def has_only_npcs(reading: Reading) -> bool:
    """Some troupes' files mark everyone so, players' characters included."""
    return all(columns.is_yes(row.cells.get("npc", "")) for row in reading.rows if not row.error)


def in_words(candidates: Sequence[Candidate]) -> str:
    counts = Counter(each.status for each in candidates)
    return ", ".join(f"{counts[each]:,} {word}" for each, word in WORDS.items() if counts[each])
