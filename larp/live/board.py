"""The storyteller's board."""

from dataclasses import dataclass
from functools import partial

from larp.live import fragments
from larp.live.fragments import Rows, Sections, row
from larp.live.snapshot import Snapshot
from larp.models import Character, Chronicle, Phase, Reveal

TAGS_SHOWN = 2
SEEN: dict[str, str] = {
    Reveal.HIDDEN: "hidden",
    Reveal.WORDS: "state seen",
    Reveal.TRACK: "track seen",
}


@dataclass(frozen=True)
class _Drawn:
    row: Rows
    questions: Rows
    urgent: bool
    counts_rounds: bool


@dataclass(frozen=True)
class Board:
    scene_id: int

    def sections(self, snapshot: Snapshot) -> Sections:
        chronicle, scene = snapshot.chronicle, snapshot.scenes[self.scene_id]
        moment, system = scene.moment, chronicle.system
        drawn = [
            snapshot.remember(
                ("board", each.pk),
                (each.revision, moment.round),
                partial(_draw, snapshot, each),
            )
            for each in snapshot.cast(scene.pk)
        ]
        counting = any(each.counts_rounds for each in drawn)
        round, phase = fragments.round_name(moment, system.aftermath_rounds, counting)
        ended = moment.phase is Phase.ENDED
        here = (each for each in snapshot.requests if each.asker.scene_id in (scene.pk, None))

        asking = sorted(drawn, key=lambda each: not each.urgent)
        questions = {id: html for each in asking for id, html in each.questions.items()}
        questions |= fragments.approvals(here)

        lines = snapshot.journals[scene.pk]
        last = next((line for line in lines if line.can_undo), None)
        journal: Rows = {}
        for line in lines:
            journal |= row("line", f"entry-{line.uuid}", line=line, last=line is last)

        return {
            "moment": row("moment", "moment-now", moment=moment, round=round, phase=phase),
            "cast": {id: html for each in drawn for id, html in each.row.items()}
            or row("empty_cast", "no-cast", ended=ended),
            "weapons": snapshot.remember("weapons", None, partial(_weapons, chronicle)),
            "questions": questions,
            "asked": row("asked", "asked-count", count=len(questions)),
            "journal": journal,
        }


def _draw(snapshot: Snapshot, character: Character) -> _Drawn:
    description = snapshot.describe(character, staff=True)
    pools = {pool.key: pool for pool in description.pools}
    about = [character.alias and f"as “{character.alias}”", description.nature]
    about.append(SEEN.get(character.reveal, ""))
    drawn = row(
        "cast_row",
        f"row-{character.uuid}",
        uuid=str(character.uuid),
        name=character.name,
        about=" · ".join(filter(None, about)),
        track=fragments.track(description.levels),
        armor=tuple(item for item in description.armor if item.counts),
        headline=description.headline,
        penalty=description.penalty,
        tone=description.tone,
        tags=description.tags[:TAGS_SHOWN],
        more_tags=description.tags[TAGS_SHOWN:],
        pools=fragments.fragment(
            "cast_pools",
            pools=tuple(pools.get(key) for key, _ in character.chronicle.system.words.pools),
        ),
        dying=description.dying,
        dead=description.dead,
    )
    questions = fragments.questions(character, description, character.name)
    urgent = any(prompt.urgent for prompt in description.prompts)
    return _Drawn(drawn, questions, urgent, description.counts_rounds)


def _weapons(chronicle: Chronicle) -> Rows:
    system = chronicle.system
    taps = fragments.preset_taps(chronicle, system.controls.hit, system.controls.weapons)
    return row("weapons", "weapon-buttons", taps=taps)
