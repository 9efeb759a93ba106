"""A character's history and a scene's recap. A player gets the same pages, with only her part."""

from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from larp.history import journal, recap, scores
from larp.live.countdowns import face
from larp.models import Character, Scene
from larp.security import access
from larp.views.pages import staff_page

LINES_A_PAGE = 60


@require_safe
@login_required
def show_history(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    character = get_object_or_404(member.chronicle.characters, uuid=uuid)
    context = _history(request, character, staff=True)
    return staff_page(request, member, "history/history.html", frame="listing.html", **context)


@require_safe
def show_own_history(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    character = access.as_player(request, chronicle_id, uuid).character
    context = {"frame": "player.html", **_history(request, character, staff=False)}
    return render(request, "history/history.html", context)


@require_safe
@login_required
def show_recap(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    context = _recap(request, get_object_or_404(member.chronicle.scenes, uuid=uuid), None)
    return staff_page(request, member, "history/recap.html", frame="listing.html", **context)


@require_safe
def show_own_recap(
    request: HttpRequest, chronicle_id: int, character: UUID, uuid: UUID
) -> HttpResponse:
    hers = access.as_player(request, chronicle_id, character).character
    context = _recap(request, get_object_or_404(hers.chronicle.scenes, uuid=uuid), hers)
    return render(request, "history/recap.html", {"frame": "player.html", **context})


def _history(request: HttpRequest, character: Character, *, staff: bool) -> dict[str, Any]:
    pages = Paginator(journal.of_character(character), LINES_A_PAGE)
    page = pages.get_page(request.GET.get("page"))
    entries = list(page)
    lines = journal.Reader(character.chronicle, character, staff).lines(entries)
    told = [
        {"scene": entry.scene, "line": line}
        for entry, line in zip(entries, lines, strict=True)
        if line.tellings
    ]
    return {"character": character, "page": page, "told": told}


def _recap(request: HttpRequest, scene: Scene, only: Character | None) -> dict[str, Any]:
    rounds = recap.rounds(scene, only)
    if not rounds:
        raise Http404("Your character was not in that scene.")
    page = Paginator(rounds, 1).get_page(request.GET.get("page"))
    lines = journal.Reader(scene.chronicle, only, staff=not only).lines(page[0].entries)
    return {
        "character": only,
        "scene": scene,
        "rounds": rounds,
        "page": page,
        "lines": [line for line in lines if line.tellings or not only],
        "standing": recap.standing_after(scene, page[0].entries[-1].position, only, staff=not only),
        **_lengths(scene, rounds, only),
        **_scores(scene, only),
    }


def _lengths(scene: Scene, rounds: list[recap.Round], only: Character | None) -> dict[str, Any]:
    """A player gets the rounds that she has a page for, which are those that she was in."""
    pages = {each.title: number for number, each in reversed(list(enumerate(rounds, 1)))}
    lengths = [each for each in recap.lengths(scene) if each.title in pages or not only]
    over = [each.seconds for each in lengths if each.seconds is not None]
    return {
        "lengths": [
            (title, pages.get(title), "" if seconds is None else face(seconds))
            for title, seconds in lengths
        ],
        "rounds_over": len(over),
        "in_all": face(sum(over)),
    }


def _scores(scene: Scene, only: Character | None) -> dict[str, Any]:
    found = [(only, scores.of_player(scene, only))] if only else scores.of_all(scene)
    return {
        "scores": found,
        "has_challenges": any(score.challenges for _, score in found),
        "damage": scene.chronicle.system.damage,
    }
