"""Entries in words, each with its working and whatever has corrected it since."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, When

from larp.models import Character, Chronicle, Entry, EntryKind, Moment, Phase, Scene, Step
from larp.models.chronicle import A_UUID
from larp.play.corrections.steps import in_force
from larp.play.scenes import downtime
from rules.commands import Downtime
from rules.core import codec
from rules.core.display import Level
from rules.core.outcome import CHALLENGE, Note

MENTION = re.compile(rf"<@({A_UUID.pattern})>")
Edit = Step.Edit
# False for an attacker's own part in a hit, and for one who only pays for a Gift.
RECEIVES = Case(When(command__data__receives=False, then=False), default=True)
UNDOABLE = (EntryKind.ACT, EntryKind.SCENE, EntryKind.CORRECTION, EntryKind.UNDO)


@dataclass(frozen=True)
class Telling:
    who: str
    what: str
    struck: bool


@dataclass(frozen=True)
class Line:
    uuid: UUID
    made_at: datetime
    round: str
    tellings: tuple[Telling, ...]
    struck: bool
    # One character's track afterwards, where the reader asked for it and it changed.
    levels: tuple[Level, ...] = ()
    # The rest is for staff, and stays empty for a player.
    summary: str = ""
    echo: bool = False
    by_clock: bool = False
    # It tells of a fall, a death or the like.
    grave: bool = False
    author: str = ""
    reason: str = ""
    corrections: tuple[str, ...] = ()
    can_undo: bool = False
    # It cannot be undone, and Undo must not reach past it as if it were not there.
    stops_undo: bool = False
    # The action that opens its "Fix" dialog, if it can be fixed.
    fix: str = ""


def listed(entries: QuerySet[Entry], *, turns: bool = False) -> QuerySet[Entry]:
    """Newest first. A plain undo only strikes out a line, and time with no event has none."""
    tells = Exists(Step.objects.filter(source=OuterRef("pk"), stored_notes__isnull=False))
    silent = Q(kind=EntryKind.CLOCK, summary="") & ~tells
    unlisted = silent | Q(kind=EntryKind.UNDO, summary="")
    shown = entries.exclude(unlisted if turns else unlisted | Q(kind=EntryKind.TURN))
    shown = shown.select_related("member", "asked_by").annotate(corrects_kind=F("corrects__kind"))
    return shown.defer("house").order_by("-number")


def of_scene(scene: Scene, *, turns: bool = False) -> QuerySet[Entry]:
    return listed(Entry.objects.filter(Q(scene=scene) | Q(left_scene=scene)), turns=turns)


def of_character(character: Character) -> QuerySet[Entry]:
    """Those that had something to say about her, latest in her history first."""
    told = character.steps.filter(stored_notes__isnull=False).values("source")
    return listed(Entry.objects.filter(pk__in=told)).select_related("scene").order_by("-position")


def round_name(moment: Moment | None, word: str) -> str:
    if moment is None or moment.phase not in (Phase.FIGHT, Phase.AFTERMATH):
        return ""
    fight = f"fight {moment.fight}, " if moment.fight > 1 else ""
    aftermath = ", aftermath" if moment.phase is Phase.AFTERMATH else ""
    return f"{fight}{word} {moment.round}{aftermath}"


@dataclass
class Reader:
    """With a character, only her part is told, with her track and every earlier version."""

    chronicle: Chronicle
    character: Character | None = None
    staff: bool = True
    # Of a step's notes, those that are told.
    gist: Callable[[Sequence[Note]], Sequence[Note]] = tuple

    def lines(self, entries: Sequence[Entry], may_be_corrected: bool = True) -> list[Line]:
        # A re-run step may have nothing to say, and must still replace the one before it.
        telling = Q(stored_notes__isnull=False) | ~Q(entry=F("source"))
        steps = Step.objects.filter(telling, source__in=entries).select_related("character")
        columns = ["source_id", "entry_id", "void", "edit", "stored_notes", "character__name"]
        if self.character:
            steps = steps.filter(character=self.character)
            columns += ["before", "after"]
        by_source = defaultdict[int, list[Step]](list)
        for step in steps.only(*columns).annotate(receives=RECEIVES).order_by("id"):
            by_source[step.source_id].append(step)

        all_steps = [step for found in by_source.values() for step in found]
        corrections = _correcting(entries, all_steps) if may_be_corrected else []
        names = self._names(all_steps)
        return [self._line(entry, by_source[entry.pk], corrections, names) for entry in entries]

    def fresh_line(self, entry: Entry, steps: list[Step]) -> Line:
        """For an entry that has just been written, so that nothing can have corrected it."""
        return self._line(entry, steps, [], self._names(steps))

    def _line(
        self, entry: Entry, steps: list[Step], later: list[Entry], names: dict[str, str]
    ) -> Line:
        versions = defaultdict(list)
        for step in steps:
            versions[step.character_id].append(step)
        newest = [each[-1] for each in versions.values()]
        on_character = entry.kind in (EntryKind.ACT, EntryKind.SHEET)
        if (on_character or entry.kind == EntryKind.TURN) and newest:
            struck = all(step.void for step in newest)
        else:
            struck = any(
                each.corrects_id == entry.pk and not each.corrections.all() for each in later
            ) or bool(newest and all(step.void for step in newest) and not entry.to_all)

        # Characters to whom the same thing happened share a sentence.
        alike = defaultdict[tuple[str, bool], list[str]](list)
        outcomes = [t for each in versions.values() for t in self._tell(each, names, shared=True)]
        # One that stands for either side is not also told as struck out.
        alike |= {(what, (what, False) not in outcomes): [] for what, _ in outcomes}
        for each in versions.values():
            for telling in self._tell(each, names):
                alike[telling].append("" if self.character else each[0].character.name)
        tellings = (Telling(", ".join(filter(None, who)), *what) for what, who in alike.items())
        moment = codec.load(entry.moment_before, Moment) if entry.moment_before else None
        seen_by_all = (
            entry.uuid,
            entry.made_at,
            round_name(moment, self.chronicle.words.round),
            tuple(sorted(tellings, key=lambda telling: not telling.struck)),
            struck,
            self._levels(newest[0]) if self.character and newest else (),
        )
        if not self.staff:
            return Line(*seen_by_all)
        final = getattr(entry, "corrects_kind", "") == EntryKind.SCENE
        undoable = entry.kind in UNDOABLE and not final
        # A new name leaves no note, since the rules know nothing of it.
        changed = on_character and (bool(entry.changes) or any(s.stored_notes for s in steps))
        if entry.kind == EntryKind.ACT and not struck:
            is_challenge = any(note.rule == CHALLENGE for step in newest for note in step.notes)
            fix = "change_challenge" if is_challenge else "change"
        elif changed or (not struck and (undoable or _made_someone(entry))):
            fix = "void"
        else:
            fix = ""
        return Line(
            *seen_by_all,
            summary=MENTION.sub(self._member_name, self._summary(entry, steps)),
            echo=entry.echo,
            by_clock=entry.kind == EntryKind.CLOCK,
            grave=any(
                n.rule in self.chronicle.system.explain.grave for s in newest for n in s.notes
            ),
            author=entry.author,
            reason=entry.reason,
            corrections=_corrections(entry, steps, later),
            can_undo=undoable and not struck,
            stops_undo=final,
            fix=fix,
        )

    def _summary(self, entry: Entry, steps: list[Step]) -> str:
        """A downtime's first sentence gives its length, which a correction can change."""
        if not (entry.kind == EntryKind.ACT and entry.summary and any(s.edit for s in steps)):
            return entry.summary
        standing = in_force(entry.outcomes.filter(void=False, command__verb=Downtime.verb))
        if self.character:
            standing = standing.filter(character=self.character)
        rows = standing.values_list("character__name", "command")
        lengths = [(name, codec.load(each, Downtime).seconds) for name, each in rows if each]
        if not lengths:
            return entry.summary
        return downtime.heading(lengths) + entry.summary.partition(".")[2]

    def _tell(
        self, versions: list[Step], names: dict[str, str], *, shared: bool = False
    ) -> Iterable[tuple[str, bool]]:
        """(working, struck) for the version in force, and for those that it replaced.

        What is `shared` is a challenge's outcome, which is nobody's own part. A mob has several,
        which are told apart where each is also in an attacker's step.
        """
        told: dict[str, bool] = {}
        for step, following in zip(versions, [*versions[1:], None], strict=True):
            if following is None or following.edit or self.character:
                notes = [
                    note for note in self.gist(step.notes) if (note.rule == CHALLENGE) == shared
                ]
                for run in [[note] for note in notes] if shared and not self.character else [notes]:
                    working = self.chronicle.system.explain(run, staff=self.staff, names=names)
                    told[working] = step.void or following is not None
        return ((working, struck) for working, struck in told.items() if working)

    def _member_name(self, mention: re.Match[str]) -> str:
        return str(self.chronicle.members.filter(uuid=mention[1]).first() or mention[0])

    def _levels(self, step: Step) -> tuple[Level, ...]:
        if not (step.before and step.after):
            return ()
        before, after = (levels_of(self.chronicle, state) for state in (step.before, step.after))
        return after if after != before else ()

    def _names(self, steps: list[Step]) -> dict[str, str]:
        notes = (note for step in steps for note in step.notes)
        return self.chronicle.names_in(notes) if self.staff else {}


def _made_someone(entry: Entry) -> bool:
    return entry.kind == EntryKind.SHEET and entry.outcomes.filter(command__isnull=True).exists()


def levels_of(chronicle: Chronicle, stored_state: codec.Json) -> tuple[Level, ...]:
    state = codec.load(stored_state, chronicle.system.state_type)
    return chronicle.system.describe(state, chronicle.house, staff=False).levels


def _correcting(entries: Sequence[Entry], steps: list[Step]) -> list[Entry]:
    editors = {step.entry_id for step in steps if step.edit}
    later = Entry.objects.filter(Q(corrects__in=entries) | Q(pk__in=editors)).order_by("number")
    return list(later.select_related("member", "asked_by").prefetch_related("corrections"))


def _corrections(entry: Entry, steps: list[Step], later: list[Entry]) -> tuple[str, ...]:
    told = []
    for each in later:
        its = [s for s in steps if s.entry_id == each.pk and s.edit not in ("", Edit.INSERTED)]
        edits = {step.edit for step in its if getattr(step, "receives", True)}
        if each.kind == EntryKind.UNDO and each.corrects_id == entry.pk:
            verb = "Voided" if each.reason else "Undone"
        elif not its:
            # It is of another entry, or of another character's part in this one.
            continue
        elif Edit.ADDED in edits or (Edit.VOIDED in edits and each.kind == EntryKind.CORRECTION):
            verb = "Retargeted"
        else:
            verb = Edit(min(edits, default=Edit.AMENDED)).label
        told.append(f"{verb} by {each.author}" + (f": {each.reason}" if each.reason else ""))
    return tuple(told)
