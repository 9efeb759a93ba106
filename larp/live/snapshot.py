"""What the open screens of one chronicle show, read in a fixed number of queries."""

from collections.abc import Callable, Collection, Hashable, Iterable
from typing import Any, NamedTuple, TypeVar

from django.db.models import Exists, OuterRef, Q, TextField
from django.db.models.functions import Cast

from larp.history import journal
from larp.live.countdowns import Clock, Timer
from larp.live.scar_effects import Effect, effects_of
from larp.models import (
    BattleScar,
    Character,
    Chronicle,
    Entry,
    EntryKind,
    Member,
    Scene,
    Step,
    WaitingCommand,
)
from larp.models.visits import OldScar, old_scars
from larp.models.waiting import name_doers
from larp.play.transaction.committed_change import CommittedChange
from larp.text.names import natural
from larp.text.short_names import short_names
from rules.core.display import Description

JOURNAL_LINES = 12
# So that the clock's lines never push the last entry, and its Undo, off the board.
CLOCK_LINES = 2
# Counted apart, so that a fall is not lost to the bleeding that follows it.
GRAVE_CLOCK_LINES = 6

T = TypeVar("T")


class _DrawnCast(NamedTuple):
    stamp: Hashable
    drawn: dict[int, Any]
    # The ids of those who have changed since.
    stale: set[int]


class Snapshot:
    def __init__(
        self, chronicle: Chronicle, boards: Collection[int] = (), sheets: Collection[int] = ()
    ) -> None:
        """`boards` are the ids of scenes, and `sheets` those of characters."""
        self.chronicle = chronicle
        self.sheets: set[int] = set()
        self.scenes: dict[int, Scene] = {}
        self.characters: dict[int, Character] = {}
        self.players: dict[int | None, Member | None] = {}
        self.journals: dict[int, list[journal.Line]] = {}
        # For each sheet, and each character on a board.
        self.scars: dict[int, list[BattleScar]] = {}
        self.old_scars: dict[int, list[OldScar]] = {}
        # For each sheet, the steps that it points to, by their ids.
        self.steps: dict[int, dict[int, Step]] = {}
        # What each of those that a correction amended had been.
        self.amended: dict[int, Step] = {}
        self._remembered: dict[Hashable, tuple[Hashable, Any]] = {}
        self._casts: dict[tuple[str, int | None], _DrawnCast] = {}
        # For this revision only.
        self._around: dict[int | None, tuple[Hashable, Any]] = {}
        self._has_everyone = False
        # The last revision that may have changed a scar or a visit.
        self.records_changed = chronicle.revision
        self.last_write: CommittedChange | None = None
        self._read_waiting()
        self.widen(boards, sheets)

    def widen(self, boards: Collection[int], sheets: Collection[int]) -> None:
        """Read just what these pages show that is not here yet."""
        boards, sheets = set(boards) - self.journals.keys(), set(sheets) - self.sheets
        if not (boards or sheets):
            return
        near = Character.objects.filter(pk__in=sheets).values("scene")
        # A board tells of a death in any other scene.
        elsewhere = Q(ended_at=None) if boards else Q()
        unread = self.chronicle.scenes.filter(Q(pk__in=boards) | Q(pk__in=near) | elsewhere)
        scenes = {scene.pk: scene for scene in unread.exclude(pk__in=list(self.scenes))}
        self.scenes |= scenes
        shown = Q(scene__in=list(scenes)) | Q(pk__in=sheets - self.characters.keys())
        found = self.chronicle.characters.filter(shown).select_related("player")
        self._take(found)
        self.players |= {each.player_id: each.player for each in found}
        self.sheets |= sheets
        self._read_steps(sheets)
        cast = {pk for pk, each in self.characters.items() if each.scene_id in boards}
        bearers = (sheets | cast) - self.scars.keys()
        self._read_scars(bearers)
        self.old_scars |= old_scars(self.chronicle, [self.characters[pk] for pk in bearers])
        for scene_id in boards:
            self._read_journal(scene_id, 0)

    def read_everyone(self) -> None:
        """The running scenes and the whole roster. Whatever adds to either begins an epoch."""
        if self._has_everyone:
            return
        self._has_everyone = True
        self.scenes = self.chronicle.scenes.filter(ended_at=None).in_bulk() | self.scenes
        roster = self.chronicle.characters.filter(retired=False).select_related("player")
        found = [each for each in roster if each.pk not in self.characters]
        self._take(found)
        self.players |= {each.player_id: each.player for each in found}

    def roster(self) -> list[Character]:
        """Of those that have been read, by name."""
        active = (each for each in self.characters.values() if not each.retired)
        return sorted(active, key=lambda each: (natural(each.name), each.pk))

    def catch_up(self, revision: int) -> None:
        """Read what other processes have written since, within the same epoch."""
        since, self.chronicle.revision = self.chronicle.revision, revision
        if since == revision:
            return
        self.records_changed = revision
        self._take_scenes(self.chronicle.scenes.in_bulk(self.scenes))
        written = self.chronicle.characters.filter(revision__gt=since)
        changed = [each for each in written if each.pk in self.characters]
        self._take(changed)
        self._read_steps(self.sheets & {each.pk for each in changed})
        self._read_scars(self.scars.keys() & {each.pk for each in changed})
        self._read_waiting()
        for scene_id in self.journals:
            self._read_journal(scene_id, since)

    def follow(self, change: CommittedChange) -> None:
        """Take in the very next write without reading it back. Anything else needs a new read."""
        chronicle = change.chronicle
        if (change.since, chronicle.epoch) != (self.chronicle.revision, self.chronicle.epoch):
            return
        self.chronicle.revision, self.last_write = chronicle.revision, change
        self._take(each for each in change.characters if each.pk in self.characters)
        self._take_scenes({scene.pk: scene for scene in change.scenes})
        for entry, steps in change.entries:
            self._take_steps(step for step in steps if step.character_id in self.sheets)
            if entry.scene_id in self.journals and entry.kind != EntryKind.TURN:
                line = journal.Reader(self.chronicle).fresh_line(entry, list(steps))
                if line.summary or line.tellings or not line.by_clock:
                    self.journals[entry.scene_id] = _trimmed([line, *self.journals[entry.scene_id]])
        if change.requests_changed:
            self._read_waiting()
        if change.scars_changed:
            self.records_changed = chronicle.revision
            self._read_scars(self.scars.keys() & {each.pk for each in change.characters})

    def draw_cast(
        self, slot: str, scene_id: int | None, stamp: Hashable, draw: Callable[[Character], T]
    ) -> list[T]:
        """Each in the scene, in order. She is drawn again only if she or the stamp has changed."""
        kept = self._casts.get((slot, scene_id))
        if kept is None or kept.stamp != stamp:
            cast = self.remember(("cast", scene_id), None, self._cast, scene_id)
            kept = self._casts[slot, scene_id] = _DrawnCast(stamp, dict.fromkeys(cast), set(cast))
        for pk in kept.stale & kept.drawn.keys():
            kept.drawn[pk] = draw(self.characters[pk])
        kept.stale.clear()
        return list(kept.drawn.values())

    def _cast(self, scene_id: int | None) -> list[int]:
        cast = (each for each in self.characters.values() if each.scene_id == scene_id)
        return [each.pk for each in sorted(cast, key=lambda each: (each.position, each.pk))]

    def short_names(self, scene_id: int | None) -> dict[str, str]:
        """By full name, for staff. Names stay the same for an epoch."""
        names = (each.name for each in self.characters.values() if each.scene_id == scene_id)
        return self.remember(("short names", scene_id), None, lambda: short_names(list(names)))

    def around(
        self, scene_id: int | None, draw: Callable[["Snapshot", int | None], T]
    ) -> tuple[Hashable, T]:
        """A stamp for where the scene stands, and what all its sheets show of it."""
        if scene_id not in self._around:
            scene = self.scenes.get(scene_id or 0)
            when = scene and repr((scene.moment.timeless, self.clock(scene)))
            self._around[scene_id] = when, draw(self, scene_id)
        return self._around[scene_id]

    def clock(self, scene: Scene | None) -> Clock:
        return Clock.of(scene, self.chronicle.time_zone)

    def timer(self, character: Character) -> Timer:
        scene = self.scenes.get(character.scene_id or 0)
        lag = scene.moment.ran - character.ran if scene else 0
        return Timer(self.clock(scene), scene.moment.clock - lag if scene else 0, lag)

    def describe(self, character: Character, *, staff: bool) -> Description:
        # Only a question is put differently to her player, as the systems' invariants check.
        if not (staff or (alike := self.describe(character, staff=True)).prompts):
            return alike
        scene = self.scenes.get(character.scene_id or 0)
        round = scene.moment.round if scene else None
        return self.remember(
            ("description", character.pk, staff),
            (character.revision, round),
            lambda: character.describe(staff=staff, round=round),
        )

    def scar_effects(self, character: Character) -> tuple[Effect, ...]:
        return effects_of(self.scars[character.pk], self.old_scars[character.pk])

    def remember(self, slot: Hashable, stamp: Hashable, build: Callable[..., T], *args: Any) -> T:
        """Build again only when the stamp changes."""
        kept = self._remembered.get(slot)
        if kept is None or kept[0] != stamp:
            kept = self._remembered[slot] = stamp, build(*args)
        built: T = kept[1]
        return built

    def _read_waiting(self) -> None:
        shown = self.chronicle.waiting.filter(
            Q(status=WaitingCommand.Status.WAITING) | Q(unread=True)
        )
        # There is seldom any, and building three joins would cost more than the query.
        self.requests = list(shown.prefetch_related("asker", "target", "member").order_by("id"))
        name_doers(self.chronicle, self.requests)
        self.answers = {
            (each.target_id, each.question): each
            for each in self.requests
            if each.waits and each.question
        }
        # By character: a stamp for the requests that her sheet may show.
        self.asked_by: dict[int, tuple[Hashable, ...]] = {}
        for each in self.requests:
            stamp = each.pk, each.status, each.stage, each.scene_id, each.echo
            for pk in (each.asker_id, each.target_id) if each.stage else (each.asker_id,):
                self.asked_by[pk] = (*self.asked_by.get(pk, ()), stamp)

    def _take_scenes(self, scenes: dict[int, Scene]) -> None:
        self.scenes |= {pk: scenes[pk] for pk in scenes.keys() & self.scenes.keys()}
        self._around.clear()

    def _take(self, characters: Iterable[Character]) -> None:
        taken = {each.pk: each for each in characters}
        self.characters |= taken
        for each in self._casts.values():
            each.stale.update(taken)

    def _take_steps(self, new: Iterable[Step]) -> None:
        for step in new:
            her = step.character
            steps = self.steps[her.pk] | {step.pk: step}
            pointed_to = her.last_step_id, her.own_step_id
            self.steps[her.pk] = {pk: steps[pk] for pk in steps if pk in pointed_to}

    def _read_steps(self, sheets: set[int]) -> None:
        self.steps |= {pk: {} for pk in sheets}
        characters = (self.characters[pk] for pk in sheets)
        ids = [pk for each in characters for pk in (each.last_step_id, each.own_step_id) if pk]
        steps = Step.objects.filter(pk__in=ids).select_related("entry")
        for step in steps.only(
            "character", "source", "void", "edit", "stored_notes", "entry__uuid"
        ):
            self.steps[step.character_id][step.pk] = step
            if step.edit == Step.Edit.AMENDED:
                versions = Step.objects.filter(character=step.character_id, source=step.source_id)
                self.amended[step.pk] = versions.filter(pk__lt=step.pk).latest("pk")

    def _read_scars(self, bearers: set[int]) -> None:
        self.scars |= {pk: [] for pk in bearers}
        scars = self.chronicle.scars.standing().filter(character__in=bearers)
        for scar in scars.select_related("scene").order_by("gained_at", "id"):
            self.scars[scar.character_id].append(scar)

    def _read_journal(self, scene_id: int, since: int) -> None:
        # Bounded above, so that an entry that lands meanwhile is not added twice.
        numbers = since + 1, self.chronicle.revision
        entries = journal.listed(Entry.objects.filter(number__range=numbers))
        # Asked apart, so that an index gives the newest without sorting the scene's whole past.
        here, left = entries.filter(scene=scene_id), entries.filter(left_scene=scene_id)
        found = list(here[:JOURNAL_LINES])
        if any(entry.kind == EntryKind.CLOCK for entry in found[CLOCK_LINES:]):
            by_clock, grave = here.filter(kind=EntryKind.CLOCK), _is_grave(self.chronicle)
            found += here.exclude(kind=EntryKind.CLOCK)[:JOURNAL_LINES]
            found += by_clock.filter(grave)[:GRAVE_CLOCK_LINES]
            found += by_clock.exclude(grave)[:CLOCK_LINES]
        # Leaving a scene begins an epoch.
        found += [] if since else left[:JOURNAL_LINES]
        newest = sorted(set(found), key=lambda entry: -entry.number)
        # A correction begins an epoch.
        lines = journal.Reader(self.chronicle).lines(newest, may_be_corrected=not since)
        self.journals[scene_id] = _trimmed([*lines, *self.journals.get(scene_id, ())])


def _is_grave(chronicle: Chronicle) -> Exists:
    """`Line.grave`, for a query. SQLite cannot look inside a list of notes, so this reads text."""
    rules = "|".join(sorted(chronicle.system.explain.grave))
    steps = Step.objects.filter(source=OuterRef("pk")).alias(told=Cast("stored_notes", TextField()))
    return Exists(steps.filter(told__regex=f'"rule": ?"({rules})"'))


def _trimmed(lines: list[journal.Line]) -> list[journal.Line]:
    routine = [line.uuid for line in lines if line.by_clock and not line.grave]
    grave = [line.uuid for line in lines if line.by_clock and line.grave]
    older = {*routine[CLOCK_LINES:], *grave[GRAVE_CLOCK_LINES:]}
    return [line for line in lines if line.uuid not in older][:JOURNAL_LINES]
