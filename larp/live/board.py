"""The storyteller's board."""

from dataclasses import dataclass
from functools import lru_cache, partial
from operator import attrgetter
from typing import NamedTuple

from larp.history.journal import Line
from larp.live import foes, fragments, turns
from larp.live.fragments import Parts, Row, Rows, Tap, command, row
from larp.live.questions import approvals, gap_question, questions
from larp.live.snapshot import Snapshot
from larp.models import Character, Phase, Reveal
from larp.text.data import as_data
from rules.core.actions import Button
from rules.core.display import Description, Tag, counted, in_one_order
from rules.core.questions import DEATH

# About as many as fit on one line of a row's state.
TAG_LETTERS = 30
WARNINGS_SHOWN = 3
SEEN: dict[str, str] = {
    Reveal.HIDDEN: "hidden",
    Reveal.WORDS: "players see state",
    Reveal.TRACK: "players see track",
}


@dataclass(frozen=True)
class _Drawn:
    row: Row
    urgent_questions: Rows
    other_questions: Rows
    owes_rolls: bool
    counts_rounds: bool
    # What is about to fall due for her, each with its time on the scene's clock.
    coming: list[tuple[int, Rows]]


class Board(NamedTuple):
    scene_id: int

    def parts(self, snapshot: Snapshot) -> Parts:
        chronicle, scene = snapshot.chronicle, snapshot.scenes[self.scene_id]
        moment, system, clock = scene.moment, chronicle.system, snapshot.clock(scene)
        own = snapshot.draw_cast("own", scene.pk, None, partial(_her_own, snapshot))
        columns, small = _joined(tuple(dict.fromkeys(own)))
        states = snapshot.draw_cast("state", scene.pk, None, attrgetter("state"))
        large = fragments.standing_taps(system, states)
        draw = partial(_draw, snapshot, columns)
        stamp = moment.round, clock, tuple(snapshot.answers), columns
        drawn = snapshot.draw_cast("board", scene.pk, stamp, draw)
        counting = not clock.zero and any(each.counts_rounds for each in drawn)
        round, phase = fragments.round_and_phase(moment, system, counting)
        ended = moment.phase is Phase.ENDED
        here = (each for each in snapshot.requests if each.asker.scene_id in (scene.pk, None))

        asked = gap_question(scene, on_its_board=True)
        asked |= _roll_all(sum(each.owes_rolls for each in drawn))
        asked |= {id: html for each in drawn for id, html in each.urgent_questions.items()}
        asked |= {id: html for each in drawn for id, html in each.other_questions.items()}
        asked |= approvals(here) | foes.ambushes(snapshot, scene.pk)

        coming = sorted((pair for each in drawn for pair in each.coming), key=lambda pair: pair[0])

        count = len(asked.keys() - {"ask-rolls"})
        urgent = any(each.urgent_questions for each in drawn)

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
                turns=bool(now),
                up=now.order.up.id if now and now.order.up else "",
            ),
            "switch": row("switch", "turns-switch", on=chronicle.keeps_turns, offered=system.turns),
            **turns.strip(snapshot, scene.pk, now),
            "coming": {
                id: html for _, rows in coming[:WARNINGS_SHOWN] for id, html in rows.items()
            },
            "elsewhere": _deaths_elsewhere(snapshot, scene.pk),
            "cast": dict([each.row for each in drawn]) or row("empty_cast", "no-cast", ended=ended),
            "weapons": foes.weapons(snapshot, scene.pk, now),
            "columns": row("columns", "column-names", columns=columns),
            "large": row("large_buttons", "large-buttons", taps=large),
            "small": row("small_buttons", "small-buttons", taps=small),
            "questions": asked,
            "asked": row("asked", "asked-count", count=count),
            "tally": row("tally", "tally-count", count=count, urgent=urgent),
            "journal": _journal(snapshot.journals[scene.pk]),
        }
        return sections, {}


@dataclass(frozen=True, eq=False)
class _Own:
    """The headings of a character's pools, and her small buttons."""

    columns: tuple[str, ...]
    buttons: tuple[Button, ...]


# Most of a cast share one, so that each hit need not compare all their buttons.
_shared_own = lru_cache(maxsize=256)(_Own)


def _her_own(snapshot: Snapshot, character: Character) -> _Own:
    description = snapshot.describe(character, staff=True)
    columns = tuple(pool.column for pool in description.pools if pool.column)
    return _shared_own(columns, description.board_buttons)


@lru_cache(maxsize=256)
def _joined(own: tuple[_Own, ...]) -> tuple[tuple[str, ...], tuple[Tap, ...]]:
    """The board has a column or a button if anyone in the scene needs it."""
    buttons = in_one_order(each.buttons for each in own)
    return in_one_order(each.columns for each in own), tuple(map(fragments.tap, buttons))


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


def _draw(snapshot: Snapshot, columns: tuple[str, ...], character: Character) -> _Drawn:
    description, timer = snapshot.describe(character, staff=True), snapshot.timer(character)
    pools = {pool.column: pool for pool in description.pools}
    about = _about(character, description)
    fitting = _fitting(description.row_tags)
    stem, _, number = character.name.rpartition(" ")
    drawn = row(
        "cast_row",
        f"row-{character.uuid}",
        uuid=str(character.uuid),
        data=_data(character, description, about),
        name=character.name,
        about=about,
        concealed=_concealed(character),
        side=character.on_side.value,
        copy_of=character.copy_of,
        number=number if stem and stem == character.copy_of else "",
        track=fragments.track(description.levels),
        armor=tuple(item for item in description.armor if item.counts),
        headline=description.headline,
        penalty=description.penalty,
        tone=description.tone,
        badges=timer.badges(fitting),
        tags=_tags(description),
        more=len(description.row_tags) - len(fitting),
        pools=fragments.fragment("cast_pools", pools=tuple(map(pools.get, columns))),
        dying=description.dying,
        dead=description.dead,
    )
    urgent, others = questions(snapshot, character, staff=True)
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
    return _Drawn(drawn.popitem(), urgent, others, owes_rolls, description.counts_rounds, coming)


def _about(character: Character, description: Description) -> str:
    about = [character.alias and f"as “{character.alias}”", description.nature]
    # A long line is cut short, and she must not let slip that someone is there.
    about.insert(0 if character.reveal == Reveal.HIDDEN else 2, SEEN.get(character.reveal, ""))
    return " · ".join(filter(None, about))


def _tags(description: Description) -> str:
    return ", ".join(
        f"{tag.text} {tag.until}".strip() + f" ({tag.reminder})" * bool(tag.reminder)
        for tag in description.row_tags
    )


def _data(character: Character, description: Description, about: str) -> str:
    """`Character` in static/js/board/scene.js."""
    pools = (pool for pool in description.pools if pool.column and pool.left is not None)
    return as_data(
        {
            "uuid": character.uuid,
            "seat": character.seat,
            "name": character.name,
            "side": character.on_side.value,
            "copyOf": character.copy_of,
            "dead": description.dead,
            "state": description.headline,
            "pools": [(pool.label, pool.left) for pool in pools],
            "notes": list(filter(None, [_tags(description), about])),
            "attacks": foes.own_picks(character.chronicle, character.own_attacks),
        }
    )


def _concealed(character: Character) -> str:
    """A phone's row has room only for what the storyteller must not let slip."""
    if character.reveal == Reveal.HIDDEN:
        return SEEN[Reveal.HIDDEN]
    return "disguised" if character.alias else ""


def _fitting(tags: tuple[Tag, ...]) -> tuple[Tag, ...]:
    """The first, and the second if at least its name fits."""
    if not tags[1:]:
        return tags
    needed = len(str(tags[0]) + tags[0].reminder + (tags[1].text or tags[1].until))
    return tags[: 1 if needed > TAG_LETTERS else 2]
