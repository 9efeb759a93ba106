"""Paper, for when the battery dies."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from larp.live.fragments import round_and_phase
from larp.live.scar_effects import Effect, effects_of
from larp.models import Character, Chronicle, foes
from larp.models.visits import old_scars
from larp.play.scenes import lineup
from larp.play.scenes.catch_up import catch_up_clocks
from larp.security import access
from larp.text.names import by_name
from larp.views.pages import staff_page
from larp.views.printed_sheet import PrintedSheet
from rules.core.display import Description, Level, Pool
from rules.parts.turn_order import Slot


class Turn(NamedTuple):
    name: str
    note: str
    up: bool
    due: bool


def _turns(cast: Iterable[Character]) -> list[Turn]:
    """Empty where no order is being kept."""
    by_seat = lineup.by_seat(cast)
    order = lineup.order_of(by_seat.values())
    return [
        Turn(
            lineup.staff_name(slot.named, by_seat),
            _note(slot),
            slot is order.up,
            bool(slot.acting),
        )
        for slot in order.slots
    ]


def _note(slot: Slot) -> str:
    if slot.extra:
        return slot.passed or f"extra {slot.extra}"
    # Even one who is passed over needs her place, for the rounds that follow on paper.
    turn = slot.first.turn
    return ", ".join(filter(None, ["first" * turn.first, str(turn.acts_at), slot.passed]))


def _powers_word(characters: Sequence[Character]) -> str:
    offered = characters[0].chronicle.system.powers if characters else None
    return offered.word([each.state for each in characters]) if offered else ""


def _armed(
    rows: Iterable[tuple[Character, Description]],
) -> dict[str, tuple[Character, tuple[Pool, ...]]]:
    """Those with attacks or a note, by name, and an NPC's retests. Copies are listed once."""
    return {
        each.copy_of or each.name: (each, retests)
        for each, shown in rows
        if (retests := shown.retests if each.npc else ()) or each.own_attacks or each.note
    }


def _with_scars(chronicle: Chronicle) -> QuerySet[Character]:
    standing = chronicle.scars.standing().order_by("gained_at", "id")
    return chronicle.characters.all().prefetch_related(Prefetch("scars", standing))


def _scarred(
    chronicle: Chronicle, cast: Sequence[Character]
) -> dict[Character, tuple[Effect, ...]]:
    from_home = old_scars(chronicle, cast)
    return {c: found for c in cast if (found := effects_of(c.scars.all(), from_home[c.pk]))}


def _prepared(chronicle: Chronicle) -> dict[str, Any]:
    """Whatever may yet come in. A suggestion is left out unless an encounter of hers uses it."""
    encounters = [each for each in foes.prepared(chronicle) if not each.suggested]
    used = {line.block_id for each in encounters for line in each.lines.all()}
    blocks = (each for each in foes.blocks_of(chronicle) if each.pk in used or not each.suggested)
    return {"encounters": encounters, "blocks": [(each, each.describe()) for each in blocks]}


def _key(chronicle: Chronicle) -> list[tuple[str, tuple[Level]]]:
    """Each mark that a pencil may need, with a track of one box that shows it."""
    system = chronicle.system
    levels = system.describe(system.new_state({}), chronicle.house, staff=False).levels
    return [(mark, (Level("Key", "", (mark,), levels[0].style),)) for mark in system.sheets.marks]


@require_safe
@login_required
def print_sheets(request: HttpRequest, chronicle_id: int, uuid: UUID | None = None) -> HttpResponse:
    """One character's, or those of all who are played."""
    member = access.as_staff(request, chronicle_id)
    catch_up_clocks(chronicle_id)
    everyone = _with_scars(member.chronicle).select_related("player")
    played = everyone.filter(retired=False, npc=False).order_by("id")
    characters = [get_object_or_404(everyone, uuid=uuid)] if uuid else by_name(played)
    from_home = old_scars(member.chronicle, characters)
    sheets = [PrintedSheet(each, from_home[each.pk]) for each in characters]
    return staff_page(
        request, member, "print/sheets.html", sheets=sheets, key=_key(member.chronicle)
    )


@require_safe
@login_required
def print_cast(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    chronicle = member.chronicle
    catch_up_clocks(chronicle_id)
    scene = get_object_or_404(chronicle.scenes, uuid=uuid)
    cast = _with_scars(chronicle).filter(scene=scene).order_by("position")
    rows = [(each, each.describe(round=scene.moment.round)) for each in cast]
    gifted = [(each, shown.powers) for each, shown in rows if shown.powers]
    when = round_and_phase(scene.moment, chronicle.system, counting=False)
    return staff_page(
        request,
        member,
        "print/cast.html",
        scene=scene,
        rows=rows,
        when=", ".join(filter(None, when)),
        levels={level.name: level.penalty for _, shown in rows for level in shown.levels},
        key=_key(chronicle),
        turns=_turns(cast),
        gifted=gifted,
        powers_word=_powers_word([each for each, _ in gifted]),
        scarred=_scarred(chronicle, list(cast)),
        armed=_armed(rows),
        prepared=_prepared(chronicle),
    )
