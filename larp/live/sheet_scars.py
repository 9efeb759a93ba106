"""The scars on a sheet: their list, their queries, and the one that wants a name."""

from datetime import date
from typing import NamedTuple

from django.urls import reverse

from larp.live.fragments import Rows, row
from larp.live.snapshot import Snapshot
from larp.models import BattleScar, Character, Phase
from larp.models.scar import glory_from


class _Listed(NamedTuple):
    name: str
    about: str
    day: date
    description: str
    effect: str
    # One from a guest's papers has no page here, since it is not this chronicle's to review.
    url: str = ""
    healed: bool = False
    glory: str = ""


def listed(snapshot: Snapshot, character: Character, can_scar: bool, *, staff: bool) -> Rows:
    own = [each for each in snapshot.scars[character.pk] if not each.is_death]
    scars = [
        _Listed(each.name, each.about, each.gained_on, each.description, each.effect)
        for each in snapshot.old_scars[character.pk]
    ]
    scars += [
        _Listed(
            scar.name,
            " · ".join(filter(None, [scar.grade_if_any, scar.cause_label, scar.where])),
            snapshot.chronicle.day_of(scar.gained_at),
            scar.description,
            "" if scar.healed else scar.effect,
            _address(character, scar, staff),
            scar.healed,
            scar.glory_in_words,
        )
        for scar in own
    ]
    return row(
        "sheet_scars",
        "scars",
        title=snapshot.chronicle.words.scars if scars or can_scar else "",
        scars=tuple(scars),
        carried=sum(not each.healed for each in scars),
        glory=glory_from(own),
    )


def queries(snapshot: Snapshot, character: Character, *, staff: bool) -> Rows:
    queried = (scar for scar in snapshot.scars[character.pk] if scar.awaits_reply)
    shown = tuple((_address(character, scar, staff), str(scar)) for scar in queried)
    return row("sheet_queries", "queries", queries=shown)


def naming(snapshot: Snapshot, character: Character, *, staff: bool) -> Rows:
    """Her player is asked about her newest unnamed scar, but never in a fight."""
    unnamed = [s for s in snapshot.scars[character.pk] if s.wants_a_name and not s.has_proposal]
    scene = snapshot.scenes.get(character.scene_id or 0)
    if staff or not unnamed or (scene and scene.moment.phase is Phase.FIGHT):
        return {}
    scar, word = unnamed[-1], snapshot.chronicle.words.scar
    url = _address(character, scar, staff)
    return row("sheet_naming", "naming", url=url, word=word, cause=scar.cause_label)


def _address(character: Character, scar: BattleScar, staff: bool) -> str:
    if staff:
        return scar.get_absolute_url()
    return reverse("own_scar", args=[scar.chronicle_id, character.uuid, scar.uuid])
