from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from larp.forms.keyed import drawn_key
from larp.live import fragments
from larp.live.board import Board
from larp.live.messages import first_drawing
from larp.live.snapshot import Snapshot
from larp.models import Moment, Phase
from larp.models.declaration import LONGEST_WORDS
from larp.security import access
from larp.views.pages import staff_page
from rules.core.actions import OTHER_HIT


@require_safe
@login_required
def show_board(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    chronicle = member.chronicle
    scene = get_object_or_404(chronicle.scenes, uuid=uuid)
    parts = Board(scene.pk).parts(Snapshot(chronicle, boards=[scene.pk]))
    return staff_page(
        request,
        member,
        "board/board.html",
        scene=scene,
        key=drawn_key(),
        fight=Moment(Phase.FIGHT),
        live=first_drawing(parts),
        longest_words=LONGEST_WORDS,
        other_hit=fragments.tap(OTHER_HIT),
    )
