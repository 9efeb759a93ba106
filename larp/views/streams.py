"""Authorising the event streams. None redirects to sign in, since htmx would follow that."""

from uuid import UUID

from django.contrib.auth import HASH_SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_GET

from larp.live.board import Board
from larp.live.feed import Listing, Page, Watch
from larp.live.sheet import Sheet
from larp.live.stream import open_stream
from larp.live.tonight_page import TonightPage
from larp.models import Member
from larp.security import access, sign_ins


@require_GET
def follow_board(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    scene = get_object_or_404(member.chronicle.scenes, uuid=uuid)
    return _for_staff(request, member, Board(scene.pk))


@require_GET
def follow_character(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    character = get_object_or_404(member.chronicle.characters, uuid=uuid)
    return _for_staff(request, member, Sheet(character.pk, True))


@require_GET
def follow_sheet(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    card_id, character_id = access.player_ids(request, chronicle_id, uuid)
    page, sign_in = Sheet(character_id, False), sign_ins.sign_in_of(request.session)
    return open_stream(request, Watch(chronicle_id, page, card_id=card_id, sign_in=sign_in))


@require_GET
def follow_chronicle(request: HttpRequest, chronicle_id: int) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    return _for_staff(request, member, Listing())


@require_GET
def follow_tonight(request: HttpRequest, chronicle_id: int) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    return _for_staff(request, member, TonightPage("all" in request.GET))


def _for_staff(request: HttpRequest, member: Member, page: Page) -> HttpResponse:
    signed_in_with = request.session[HASH_SESSION_KEY]
    sign_in = sign_ins.sign_in_of(request.session)
    watch = Watch(member.chronicle_id, page, member.pk, None, signed_in_with, sign_in)
    return open_stream(request, watch)
