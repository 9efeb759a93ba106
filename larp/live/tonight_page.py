"""The chronicle's first page. Like a board, it is sent only the rows that differ."""

from dataclasses import dataclass

from django.urls import reverse

from larp.history import visits
from larp.live import tonight_guide
from larp.live.fragments import Parts, Rows, Sections, row
from larp.live.snapshot import Snapshot
from larp.live.tonight import Tonight
from larp.models import BattleScar, Chronicle

ENDED_SCENES_SHOWN = 20
NIGHTS_SHOWN = 12


@dataclass(frozen=True)
class TonightPage:
    every_scene: bool = False

    def parts(self, snapshot: Snapshot) -> Parts:
        chronicle, tonight = snapshot.chronicle, Tonight(snapshot)
        dying: Rows = {}
        for each in (each for each in tonight.dying if not each.scene_id):
            dying |= row(
                "tonight_dying", f"dying-{each.uuid}", name=each.name, url=each.get_absolute_url()
            )
        marked = (each for each in snapshot.characters.values() if each.arrived_at)
        here = frozenset(each.pk for each in marked if chronicle.counts_as_here(each.arrived_at))
        sections = {
            "running": _running(tonight),
            "dying": dying,
            "open_count": row("tonight_count", "open-count", count=len(tonight.open)),
            "questions": tonight.open,
            "later": snapshot.remember("later", snapshot.records_changed, _later, chronicle),
            "past": snapshot.remember(self, None, self._past, chronicle),
            "guide": {},
            "start": row("tonight_start", "start-scene", is_next=True),
            "end": row("tonight_end", "end-night", chronicle_id=chronicle.pk),
        }
        # Joining a scene begins an epoch.
        if snapshot.remember("is new", None, tonight_guide.is_needed, chronicle):
            guide = snapshot.remember("guide", chronicle.revision, tonight_guide.read, chronicle)
            sections["guide"] = row("tonight_guide", "first-steps", guide=guide)
            is_next = guide.next_step == "scene"
            sections["start"] = row("tonight_start", "start-scene", is_next=is_next)
            if not (here or guide.has_scene):
                sections["end"] = {}
        else:
            sections["running"] = sections["running"] or row("tonight_no_scene", "no-scene")
            sections["questions"] = tonight.open or row("tonight_no_question", "no-question")
        return sections, snapshot.remember("roll", here, _roll, snapshot, here)

    def _past(self, chronicle: Chronicle) -> Rows:
        nights = chronicle.nights.with_recaps().order_by("-id")[:NIGHTS_SHOWN]
        ended = chronicle.scenes.exclude(ended_at=None).order_by("-ended_at", "-id")
        shown = list(ended if self.every_scene else ended[:ENDED_SCENES_SHOWN])
        return row(
            "tonight_past",
            "past-games",
            chronicle_id=chronicle.pk,
            nights=tuple((each.get_absolute_url(), each.day) for each in nights),
            scenes=tuple((s.uuid, s.name, chronicle.day_of(s.started_at)) for s in shown),
            more=ended.count() > len(shown),
        )


def _running(tonight: Tonight) -> Rows:
    rows: Rows = {}
    for each in tonight.running:
        rows |= row(
            "tonight_scene",
            f"scene-{each.scene.uuid}",
            name=each.scene.name,
            url=each.scene.get_absolute_url(),
            when=each.when,
            size=each.size,
            down=each.down,
            minor_npcs_down=each.minor_npcs_down,
        )
    return rows


def _roll(snapshot: Snapshot, here: frozenset[int]) -> Sections:
    played = [each for each in snapshot.roster() if not each.npc]
    rows: Rows = {}
    for each in played:
        shown = {"uuid": each.uuid, "name": each.name, "guest": each.guest}
        rows |= row("tonight_tick", f"here-{each.uuid}", here=each.pk in here, **shown)
    count = sum(each.pk in here for each in played)
    return {
        "turnout": row("tonight_turnout", "here-count", count=count, total=len(played)),
        "roll": rows,
    }


def _later(chronicle: Chronicle) -> Rows:
    """Each is some words, and then a link."""

    def about(lead: str, scar: BattleScar) -> tuple[str, str, str]:
        return lead, f"{scar.character}: {scar}", scar.get_absolute_url()

    scars = chronicle.scars.select_related("character").order_by("id")
    proposed = scars.standing().exclude(proposed_name="", proposed_description="")
    visitors = reverse("visitors", args=[chronicle.pk])
    items = (
        *(
            ("", f"{s.character} is back from {s.chronicle}", visitors)
            for s in visits.waiting_for(chronicle)
        ),
        *(
            ("", f"{s.character} is owed a corrected return", s.get_absolute_url())
            for s in visits.outdated(chronicle)
        ),
        *(about("An admin has a question about", scar) for scar in scars.queried()),
        *(about("A reply awaits an admin on", scar) for scar in scars.replied()),
        *(about("The player proposes words for", scar) for scar in proposed),
    )
    return row("tonight_later", "later-list", items=items) if items else {}
