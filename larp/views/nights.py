"""Ending the night, and its recap."""

from dataclasses import replace
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from larp.forms.keyed import KeyedForm
from larp.history import night
from larp.models import Entry, EntryKind, Member, WaitingCommand
from larp.play import scenes
from larp.play.envelope import Envelope, new_key
from larp.play.write import first_receipt, write
from larp.security import access
from larp.views.pages import posted, staff_page
from rules import Refusal


@login_required
def end_night(request: HttpRequest, chronicle_id: int) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    chronicle, form = member.chronicle, KeyedForm(posted(request))
    if form.is_valid():
        try:
            entry = _end(
                member, form.cleaned_data["key"] or new_key(), request.POST.getlist("scene")
            )
            return redirect("night", chronicle_id, entry.uuid)
        except Refusal as refusal:
            form.add_error(None, refusal.reason)
    return staff_page(
        request,
        member,
        "nights/end.html",
        form=form,
        running=chronicle.scenes.filter(ended_at=None).order_by("id"),
        loose_ends=night.loose_ends(chronicle.characters.filter(retired=False).order_by("name")),
        waiting=chronicle.waiting.filter(status=WaitingCommand.Status.WAITING).select_related(
            "asker"
        ),
        ungraded=chronicle.scars.standing().filter(grade="").select_related("character"),
    )


@transaction.atomic
def _end(member: Member, key: str, seen_scenes: list[str]) -> Entry:
    """Each scene ends in an entry of its own, so that one can be undone. All apply or none."""
    envelope = Envelope(member.chronicle_id, member.pk, key)
    receipt = first_receipt(envelope)
    if receipt is None:
        for scene in member.chronicle.scenes.filter(ended_at=None):
            if str(scene.uuid) in seen_scenes:
                write(replace(envelope, key=new_key(), scene=scene.uuid), scenes.end_scene)
        receipt = write(envelope, scenes.end_night)
    if receipt.entry is None or receipt.entry.kind != EntryKind.NIGHT:
        raise Refusal("That form has been used for something else. Reload the page.")
    return receipt.entry


@require_safe
@login_required
def show_night(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    entry = get_object_or_404(member.chronicle.entries, uuid=uuid, kind=EntryKind.NIGHT)
    return staff_page(request, member, "nights/recap.html", night=night.Night(entry).recap())
