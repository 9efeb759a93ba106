"""A character's story: as a page, and as one file that needs no server."""

from functools import cache
from pathlib import Path
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from larp.history.her_story import stories
from larp.models import Character, Chronicle
from larp.play.scenes.catch_up import catch_up_clocks
from larp.security import access
from larp.security.middleware import POLICY
from larp.text.names import by_name
from larp.views.pages import staff_page


@require_safe
def show_own_story(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    character = access.as_player(request, chronicle_id, uuid).character
    context = {"character": character, **_told(character.chronicle, uuid)}
    return render(request, "story/own.html", context)


@require_safe
def download_own_story(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    return _file(request, access.as_player(request, chronicle_id, uuid).character)


@require_safe
@login_required
def show_stories(request: HttpRequest, chronicle_id: int, uuid: UUID | None = None) -> HttpResponse:
    """One character's, or those of all who are played."""
    member = access.as_staff(request, chronicle_id)
    character = get_object_or_404(member.chronicle.characters, uuid=uuid) if uuid else None
    context = {"character": character, **_told(member.chronicle, uuid)}
    return staff_page(request, member, "story/staff.html", **context)


@require_safe
@login_required
def download_story(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    return _file(request, get_object_or_404(member.chronicle.characters, uuid=uuid))


def _told(chronicle: Chronicle, uuid: UUID | None) -> dict[str, Any]:
    catch_up_clocks(chronicle.pk)
    everyone = chronicle.characters.select_related("player").order_by("id")
    chosen = everyone.filter(uuid=uuid) if uuid else everyone.filter(retired=False, npc=False)
    return {
        "stories": stories(chronicle, by_name(chosen)),
        "today": chronicle.day_of(timezone.now()),
    }


def _file(request: HttpRequest, character: Character) -> HttpResponse:
    context = _told(character.chronicle, character.uuid)
    context |= {
        "light": request.COOKIES.get("theme") == "light",
        "styles": _styles("base", "track", "story"),
        "print_styles": _styles("print"),
    }
    name = f"{slugify(character.name, allow_unicode=True)[:60] or 'story'}-{context['today']}.html"
    headers = {
        "Content-Disposition": content_disposition_header(True, name),
        # Some phones show a file before they save it.
        "Content-Security-Policy": f"{POLICY}; style-src 'unsafe-inline'",
    }
    return HttpResponse(render_to_string("story/file.html", context), headers=headers)


@cache
def _styles(*names: str) -> SafeString:
    folder = Path(settings.STATICFILES_DIRS[0], "css")
    return mark_safe("".join((folder / f"{name}.css").read_text("utf-8") for name in names))
