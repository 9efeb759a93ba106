from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from larp.history import journal
from larp.models import Entry, EntryKind
from larp.security import access
from larp.views.pages import staff_page

LINES_A_PAGE = 100


@require_safe
@login_required
def show_journal(request: HttpRequest, chronicle_id: int, uuid: UUID | None = None) -> HttpResponse:
    """One scene's, or the whole chronicle's."""
    member = access.as_staff(request, chronicle_id)
    chronicle = member.chronicle
    scene = get_object_or_404(chronicle.scenes, uuid=uuid) if uuid else None
    turns = "turns" in request.GET
    whole = journal.listed(chronicle.entries.all(), turns=turns)
    entries = journal.of_scene(scene, turns=turns) if scene else whole
    page = Paginator(entries, LINES_A_PAGE).get_page(
        request.GET.get("page") or _page_of(request, entries)
    )
    lines = journal.Reader(chronicle).lines(list(page))
    passed = (scene or chronicle).entries.filter(kind=EntryKind.TURN).count()
    shown = {"page": page, "lines": lines, "turns": turns, "passed": passed}
    return staff_page(request, member, "journal/journal.html", scene=scene, **shown)


def _page_of(request: HttpRequest, entries: QuerySet[Entry]) -> int:
    """A link can name an entry, since its page changes as the journal grows."""
    try:
        wanted = entries.get(uuid=request.GET.get("entry", ""))
    except (Entry.DoesNotExist, ValidationError):
        return 1
    return entries.filter(number__gt=wanted.number).count() // LINES_A_PAGE + 1
