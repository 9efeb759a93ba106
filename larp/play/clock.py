"""A scene's game clock. It stores an anchor and a due time, and needs no process of its own."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from larp.models import EntryKind, Phase, Scene
from larp.play.draft import Draft
from rules.commands import LONGEST_WAIT, PassTime
from rules.display import span

SECOND = timedelta(seconds=1)
# Nobody has watched a countdown for longer than this, so the server was down or asleep.
LONGEST_GAP = timedelta(minutes=30)


def is_behind(scene: Scene, now: datetime) -> bool:
    return scene.anchored_at is not None and now - scene.anchored_at >= SECOND


def is_due(scene: Scene, now: datetime) -> bool:
    if not (scene.due_at and scene.watched_at):
        return False
    return scene.due_at <= now or now - scene.watched_at > LONGEST_GAP


def catch_up(draft: Draft, scene: Scene) -> None:
    """The clock's own entry: the real time since the anchor, for everyone in the scene."""
    assert scene.anchored_at
    until, moment, summary = draft.entry.received_at, scene.moment, ""
    if scene.watched_at and until - scene.watched_at > LONGEST_GAP:
        gap = min((until - scene.watched_at) // SECOND, LONGEST_WAIT)
        until, moment = scene.watched_at, replace(moment, running=False, gap=gap)
        summary = f"Scarbook was away for {span(gap)}, so the clock paused."
    draft.record(EntryKind.CLOCK, summary, scene)

    cast, seconds = draft.cast(scene), min((until - scene.anchored_at) // SECOND, LONGEST_WAIT)
    if scene.due_at and scene.due_at < until - SECOND:
        for character in cast:
            seconds = _until_held(draft, character.state, seconds)
    if seconds > 0:
        for character in cast:
            draft.send(character, PassTime(seconds, by_clock=True))
        # By whole seconds, so that a deadline keeps its wall time however often this is done.
        scene.anchored_at += seconds * SECOND
        moment = replace(moment, clock=moment.clock + seconds)
    draft.move_on(scene, moment)


def wind(draft: Draft) -> None:
    """After a write is saved: set the anchor and due time of each scene that it concerns."""
    if draft.chronicle.epoch == draft.chronicle.revision:
        for scene in draft.chronicle.scenes.filter(ended_at=None):
            draft.scenes.setdefault(scene.pk, scene)
    for scene in draft.scenes.values():
        if scene.anchored_at or _in_real_time(scene):
            _wind(draft, scene)


def _wind(draft: Draft, scene: Scene) -> None:
    system, house, now = draft.system, draft.chronicle.house, draft.entry.received_at
    states = [each.state for each in draft.cast(scene)] if _in_real_time(scene) else []
    anchor = due = None
    if _in_real_time(scene) and not any(map(system.holds_clock, states)):
        anchor = scene.anchored_at or now
        waits = filter(None, (system.next_change(state, house) for state in states))
        due = min((anchor + wait * SECOND for wait in waits), default=None)
    scene.anchored_at, scene.due_at, scene.watched_at = anchor, due, due and now
    scene.save(update_fields=["anchored_at", "due_at", "watched_at"])


def _in_real_time(scene: Scene) -> bool:
    return scene.moment.running and scene.moment.phase is Phase.CALM


def _until_held(draft: Draft, state: Any, seconds: int) -> int:
    """Time that is made up late must not run through an offer that is counted in rounds."""
    system, house, passed = draft.system, draft.chronicle.house, 0
    while (wait := system.next_change(state, house)) and passed + wait < seconds:
        state, passed = system.apply(state, PassTime(wait), house).state, passed + wait
        if system.holds_clock(state):
            return passed
    return seconds
