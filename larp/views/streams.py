"""Authorising the event streams. They answer 403, since htmx takes any 2xx for a stream."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_GET

from larp import access
from larp.live.board import Board
from larp.live.feed import Listing, Watch
from larp.live.sheet import Sheet
from larp.live.stream import open_stream


@require_GET
def follow_board(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    scene = get_object_or_404(member.chronicle.scenes, uuid=uuid)
    return open_stream(request, Watch(chronicle_id, Board(scene.pk), member_id=member.pk))


@require_GET
def follow_character(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    character = get_object_or_404(member.chronicle.characters, uuid=uuid)
    return open_stream(request, Watch(chronicle_id, Sheet(character.pk, True), member_id=member.pk))


@require_GET
def follow_sheet(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    card = access.as_player(request, chronicle_id, uuid)
    return open_stream(
        request, Watch(chronicle_id, Sheet(card.character_id, False), card_id=card.pk)
    )


@require_GET
def follow_chronicle(request: HttpRequest, chronicle_id: int) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    return open_stream(request, Watch(chronicle_id, Listing(), member_id=member.pk))
