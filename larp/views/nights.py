"""Ending the night, and its recap."""

from dataclasses import replace
from functools import partial
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from larp.forms.keyed import drawn_key
from larp.forms.naming import NamingForm
from larp.history import night
from larp.live.tonight import Tonight
from larp.models import Entry, EntryKind, Member
from larp.play.scenes import lifecycle, nights
from larp.play.transaction.envelope import Envelope, new_key
from larp.play.transaction.execute import execute, first_receipt
from larp.security import access
from larp.text.fields import UUIDListField
from larp.views.origins import is_private
from larp.views.pages import posted, staff_page
from rules import Refusal


@login_required
def end_night(request: HttpRequest, chronicle_id: int) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    form = NamingForm(posted(request), night.scars_since_the_last(member.chronicle))
    form.fields["drop_marks"] = UUIDListField(required=False)
    if form.is_valid():
        try:
            ended = _end(member, form, request.POST.getlist("scene"), request.POST.get("only", ""))
            return redirect("night", chronicle_id, ended.uuid) if ended else redirect(request.path)
        except Refusal as refusal:
            form.add_error(None, refusal.reason)
    tonight = Tonight(member.chronicle)
    return staff_page(
        request, member, "nights/end.html", form=form, tonight=tonight, key=drawn_key()
    )


@transaction.atomic
def _end(member: Member, form: NamingForm, seen_scenes: list[str], only: str) -> Entry | None:
    """The names, then the scenes, then the night; or `only` as far as one of the first two.

    Each scene ends in an entry of its own, so that one can be undone. All apply or none.
    """
    envelope = Envelope(member.chronicle_id, member.pk, form.cleaned_data["key"] or new_key())
    end_scene = partial(lifecycle.end_scene, drop_marks=form.cleaned_data["drop_marks"])
    receipt = first_receipt(envelope)
    if receipt is None:
        execute(replace(envelope, key=new_key()), form.naming())
        for scene in member.chronicle.scenes.filter(ended_at=None).order_by("id"):
            if only != "names" and str(scene.uuid) in seen_scenes:
                execute(replace(envelope, key=new_key(), scene=scene.uuid), end_scene)
        if only:
            return None
        receipt = execute(envelope, nights.end_night)
    if receipt.entry is None or receipt.entry.kind != EntryKind.NIGHT:
        raise Refusal("That form has been used for something else. Reload the page.", code="repeat")
    return receipt.entry


@require_safe
@login_required
def show_night(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    entry = get_object_or_404(member.chronicle.entries, uuid=uuid, kind=EntryKind.NIGHT)
    recap, may_download = night.Night(entry).recap(), is_private(request)
    return staff_page(request, member, "nights/recap.html", night=recap, may_download=may_download)
