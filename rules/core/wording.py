"""Notes in words. Stored notes name their rules, so a system never removes a sentence's key."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from rules.commands import DAY, HOUR
from rules.core.display import counted, span
from rules.core.outcome import DIED, HELD, OBJECTION, REVIVED, WAIVED, Note

Values = dict[str, str | int]

# What happens within a round of a command needs no time of its own.
AT_ONCE_SECONDS = 6
SHARED = {
    WAIVED: "Overruled: {reason}",
    OBJECTION: "Kept as it was played, though against the rules: {reason}",
    DIED: "Dead.",
    REVIVED: "Revived.",
    HELD: "Nothing counts down until the answer is approved or declined.",
    "death_proposed": "Death proposed.",
    "death_withdrawn": "Death no longer proposed.",
    "death_rejected": "Death rejected: stable until hurt again.",
    "unconscious": "Falls unconscious.",
    "wakes": "Wakes.",
    "condition": "Now: {name}.",
    "condition_ends": "Ends: {name}.",
    "scar_set_aside": "The voided scar no longer needs an answer.",
    "scar_owed_again": "The restored scar needs an answer again.",
    "from_paper": "From paper.",
    "downtime_follows": "Then {day_count} of downtime.",
    "arrives": "Arrives from {home}.",
    "comes_home": "Back from {host}.",
    "scar_brought": "Gained there: {name}.",
    "died_away": "Reported dead there: {how}",
    "track_set": "Track set to {marks}, from {was}.",
    "refreshed": "Refreshed.",
    "sheet": "{field_label}: {was} → {now}.",
    "sheet_list": "{field_label}: {changes}.",
}
GRAVE = frozenset({"unconscious", "wakes", "death_proposed", DIED})


@dataclass(frozen=True)
class Wording:
    sentences: Mapping[str, str]
    storyteller: str = "storyteller"
    # Values for a sentence, beyond those that its note stores.
    more_values: Callable[[Values], Values] = lambda values: {}
    # Rules that only staff read about.
    staff_only: Collection[str] = ()
    # Rules whose notes, one after another, read as one sentence with `{times}`.
    repeating: Collection[str] = ()
    # Values for such a sentence that come from all of its notes.
    run_values: Callable[[Sequence[Note]], Values] = lambda run: {}
    # Rules that tell of a turn in someone's fate, which routine news must not crowd out.
    grave: frozenset[str] = GRAVE

    def __call__(self, notes: Sequence[Note], *, staff: bool, names: Mapping[str, str]) -> str:
        """`names` holds those whom this reader may know, by UUID. Anyone else goes unnamed."""
        told, last_at = [], 0
        for run in self._runs(notes):
            note = run[-1]
            if pattern := self._pattern(note.rule, staff):
                told += [_when(note.at, last_at), self._fill(pattern, run, names)]
                last_at = note.at
        return " ".join(filter(None, told))

    def _pattern(self, rule: str, staff: bool) -> str:
        """A player hears of a death from the storyteller first, and rulings are for staff."""
        if staff:
            return self.sentences.get(rule) or SHARED[rule]
        if rule in (WAIVED, OBJECTION, "death_withdrawn", "died_away", *self.staff_only):
            return ""
        softened = {
            "death_proposed": f"Speak to a {self.storyteller}.",
            "death_rejected": "Stable.",
        }
        return softened.get(rule) or self._pattern(rule, True)

    def _runs(self, notes: Sequence[Note]) -> list[list[Note]]:
        def run_of(pair: tuple[int, Note]) -> str | int:
            return pair[1].rule if pair[1].rule in self.repeating else pair[0]

        return [[note for _, note in run] for _, run in groupby(enumerate(notes), run_of)]

    def _fill(self, pattern: str, run: Sequence[Note], names: Mapping[str, str]) -> str:
        values = {**run[-1].values, "times": len(run), **self.run_values(run)}
        values["wounds"] = counted(len(run), "wound")
        for role in ("attacker", "defender", "healer"):
            name = values[f"{role}_name"] = names.get(str(values.get(role)), "")
            values[f"by_{role}"] = f" from {name}" if name else ""
        values["source_colon"] = f"{values['source']}: " if values.get("source") else ""
        values["day_count"] = counted(int(values.get("days", 0)), "day")
        values["field_label"] = str(values.get("field", "")).replace("_", " ").capitalize()
        return pattern.format_map(values | self.more_values(values))


def _when(at: int, last_at: int) -> str:
    if at == last_at:
        return ""
    if abs(at) > DAY // 2:
        at = round(at / HOUR) * HOUR
    if abs(at) > AT_ONCE_SECONDS:
        return f"After {span(at)}:" if at > 0 else f"{span(-at)} before:"
    return "Now:" if last_at < -AT_ONCE_SECONDS else ""
