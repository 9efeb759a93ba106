from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from larp.forms.keyed import drawn_key
from larp.live.messages import first_drawing
from larp.live.sheet import Sheet
from larp.live.snapshot import Snapshot
from larp.models import Character
from larp.models.declaration import LONGEST_WORDS
from larp.security import access
from larp.taps import own_hit
from larp.views.pages import staff_page


@require_safe
def show_sheet(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    card = access.as_player(request, chronicle_id, uuid)
    context = _sheet(card.character, staff=False)
    assert card.character.player, "using a card gives the character a player"
    weapons = context["live"]["weapons"]
    context["hit_panel"] = own_hit.panel(card.character, card.character.player, weapons)
    context["longest_words"] = LONGEST_WORDS
    context["other_cards"] = access.cards_in_session(request).exclude(pk=card.pk)
    return render(request, "sheets/player.html", context)


@require_safe
@login_required
def show_character(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    character = get_object_or_404(member.chronicle.characters, uuid=uuid)
    return staff_page(request, member, "sheets/staff.html", **_sheet(character, staff=True))


def _sheet(character: Character, *, staff: bool) -> dict[str, Any]:
    snapshot = Snapshot(character.chronicle, sheets=[character.pk])
    live = first_drawing(Sheet(character.pk, staff).parts(snapshot))
    return {"character": character, "live": live, "key": drawn_key()}
