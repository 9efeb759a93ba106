"""The storyteller's board."""

from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

from larp.history.journal import Line
from larp.live import challenges, declarations, duels, foes, fragments, standing, timers, turns
from larp.live.cast_rows import cast_row
from larp.live.fragments import Parts, Row, Rows, Tap, command, row
from larp.live.questions import Questions, approvals, gap_question, questions
from larp.live.snapshot import Snapshot
from larp.models import Character, Phase, Side
from larp.text.data import as_data
from rules.core.display import counted
from rules.core.questions import DEATH

WARNINGS_SHOWN = 3


@dataclass(frozen=True)
class _Drawn:
    row: Row
    side: str
    questions: Questions
    owes_rolls: bool
    counts_rounds: bool
    # What is about to fall due for her, each with its time on the scene's clock.
    coming: list[tuple[int, Rows]]


class Board(NamedTuple):
    scene_id: int

    def parts(self, snapshot: Snapshot) -> Parts:
        chronicle, scene = snapshot.chronicle, snapshot.scenes[self.scene_id]
        moment, system, clock = scene.moment, chronicle.system, snapshot.clock(scene)
        stamp = moment.round, clock, tuple(snapshot.answers)
        drawn = snapshot.draw_cast("board", scene.pk, stamp, partial(_draw, snapshot))
        sides = {side: Rows() for side in Side.values}
        for each in drawn:
            sides[each.side][each.row[0]] = each.row[1]
        counting = not clock.zero and any(each.counts_rounds for each in drawn)
        round, phase = fragments.round_and_phase(moment, system, counting)
        ended = moment.phase is Phase.ENDED
        here = (each for each in snapshot.requests if each.asker.scene_id in (scene.pk, None))

        asked = gap_question(scene, on_its_board=True)
        asked |= _roll_all(sum(each.owes_rolls for each in drawn))
        asked |= {id: html for each in drawn for id, html in each.questions.urgent.items()}
        asked |= {id: html for each in drawn for id, html in each.questions.others.items()}
        asked |= approvals(here) | foes.ambushes(snapshot, scene.pk)
        asked |= {id: html for each in drawn for id, html in each.questions.notices.items()}

        coming = sorted((pair for each in drawn for pair in each.coming), key=lambda pair: pair[0])

        quiet = {f"wait-{each.uuid}" for each in snapshot.requests if each.is_quiet}
        count = len(asked.keys() - {"ask-rolls"} - quiet)
        urgent = any(each.questions.urgent for each in drawn)

        now = turns.lineup_of(snapshot, scene.pk)
        sections = {
            "moment": row(
                "moment",
                "moment-now",
                moment=moment.timeless,
                data=as_data(
                    {
                        "fight": moment.fight,
                        "round": moment.round,
                        "fighting": moment.phase is Phase.FIGHT,
                        "keepsTurns": chronicle.keeps_turns,
                        "inRealTime": moment.running and not system.words.round,
                    }
                ),
                word=system.words.round,
                round=round,
                phase=phase,
                clock=None if round else clock.now(scene),
                timers=timers.of_scene(snapshot, scene, now.order if now else None),
                unanswered=duels.unanswered(snapshot.requests, scene),
                turns=bool(now),
                up=now.order.up.id if now and now.order.up else "",
            ),
            **turns.strip(snapshot, scene.pk, now),
            "coming": {
                id: html for _, rows in coming[:WARNINGS_SHOWN] for id, html in rows.items()
            },
            "elsewhere": _deaths_elsewhere(snapshot, scene.pk),
            **sides,
            "declared": declarations.for_the_board(snapshot, scene.pk),
            "nobody": {} if drawn else row("empty_cast", "no-cast", ended=ended),
            **foes.weapons(snapshot, scene.pk, now),
            **standing.sections(snapshot, scene.pk),
            "terms": snapshot.remember("terms", None, challenges.terms, chronicle),
            "questions": asked,
            "asked": row("asked", "asked-count", count=count),
            "tally": row("tally", "tally-count", count=count, urgent=urgent),
            "journal": _journal(snapshot.journals[scene.pk]),
        }
        return sections, {}


def _journal(lines: list[Line]) -> Rows:
    last = next((line for line in lines if line.can_undo or line.stops_undo), None)
    return dict(_line(line, line is last and line.can_undo) for line in lines)


@lru_cache(maxsize=1024)
def _line(line: Line, last: bool) -> Row:
    """Its working is a fragment of its own, since each line is drawn again as it loses its Undo."""
    telling = fragments.fragment("telling", line=line)
    drawn = row(
        "line", f"entry-{line.uuid}", uuid=str(line.uuid), fix=line.fix, telling=telling, last=last
    )
    return drawn.popitem()


def _deaths_elsewhere(snapshot: Snapshot, scene_id: int) -> Rows:
    draw = partial(_death_alert, snapshot)
    others = (pk for pk in sorted(snapshot.scenes) if pk != scene_id)
    return dict(
        each for pk in others for each in snapshot.draw_cast("alert", pk, None, draw) if each
    )


def _death_alert(snapshot: Snapshot, character: Character) -> Row | None:
    if DEATH not in (each.subject for each in snapshot.describe(character, staff=True).prompts):
        return None
    scene = snapshot.scenes[character.scene_id or 0]
    shown = {"name": character.name, "scene": scene.name, "url": scene.get_absolute_url()}
    return row("elsewhere", f"elsewhere-{character.uuid}", **shown).popitem()


def _roll_all(owing: int) -> Rows:
    if not owing:
        return {}
    tap = Tap(f"Roll all, for {counted(owing, 'character')}", command("roll_everything"), True, "l")
    return row("roll_all", "ask-rolls", tap=tap)


def _draw(snapshot: Snapshot, character: Character) -> _Drawn:
    description, timer = snapshot.describe(character, staff=True), snapshot.timer(character)
    asked = questions(snapshot, character, staff=True)
    coming = [
        (
            timer.settled_at + tag.seconds,
            row(
                "coming",
                f"coming-{character.uuid}-{number}",
                name=character.name,
                then=tag.then,
                tone=tag.tone,
                left=timer.until(tag.seconds),
            ),
        )
        for number, tag in enumerate(description.tags)
        if tag.seconds and tag.then
    ]
    owes_rolls = any(prompt.owed_roll for prompt in description.prompts)
    drawn, side = cast_row(snapshot, character), character.on_side.value
    return _Drawn(drawn, side, asked, owes_rolls, description.counts_rounds, coming)
