from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from larp import access
from larp.live import journal
from larp.views.pages import staff_page

LINES_A_PAGE = 100


@require_safe
@login_required
def show_journal(request: HttpRequest, chronicle_id: int, uuid: UUID | None = None) -> HttpResponse:
    """One scene's, or the whole chronicle's."""
    member = access.as_staff(request, chronicle_id)
    chronicle = member.chronicle
    scene = get_object_or_404(chronicle.scenes, uuid=uuid) if uuid else None
    entries = journal.of_scene(scene) if scene else journal.listed(chronicle.entries.all())
    page = Paginator(entries, LINES_A_PAGE).get_page(request.GET.get("page"))
    lines = journal.lines(chronicle, list(page))
    return staff_page(request, member, "journal/journal.html", scene=scene, page=page, lines=lines)
