from functools import partial
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from larp.forms.chronicles import NewChronicleForm, SettingsForm
from larp.forms.keyed import drawn_key
from larp.forms.scenes import StartSceneForm
from larp.live.messages import first_drawing
from larp.live.snapshot import Snapshot
from larp.live.tonight_page import TonightPage
from larp.models import Chronicle, User
from larp.play.admin import chronicles
from larp.play.scenes import lifecycle
from larp.security import access
from larp.views.pages import posted, press_key, staff_page


@login_required
def start_chronicle(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form = NewChronicleForm(posted(request), request.user)
    if form.is_bound and (chronicle := _found_once(form, UUID(press_key(request)))):
        return redirect(chronicle)
    return render(request, "chronicles/new.html", {"form": form})


@transaction.atomic
def _found_once(form: NewChronicleForm, press: UUID) -> Chronicle | None:
    """There is no journal yet to hold the press's key, so it becomes the founder's UUID."""
    user = User.objects.select_for_update().get(pk=form.user.pk)
    founder = user.memberships.filter(uuid=press).first()
    if founder is None and form.is_valid():
        given = form.cleaned_data
        columns = {"name": given["name"], "time_zone": given["time_zone"]}
        founder = chronicles.found(user, given["system"], given["basis"], **columns)
        founder.uuid = press
        founder.save(update_fields=["uuid"])
    return founder.chronicle if founder else None


@login_required
def show_chronicle(request: HttpRequest, chronicle_id: int) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    chronicle = member.chronicle
    form = StartSceneForm(posted(request))
    if form.is_valid():
        receipt = form.write(member, partial(lifecycle.start_scene, name=form.cleaned_data["name"]))
        if receipt and receipt.entry and receipt.entry.scene:
            return redirect(receipt.entry.scene)
    page = TonightPage("all" in request.GET)
    return staff_page(
        request,
        member,
        "chronicles/chronicle.html",
        form=form,
        key=drawn_key(),
        live=first_drawing(page.parts(Snapshot(chronicle))),
        stream=reverse("tonight_stream", args=[chronicle.pk]) + "?all" * page.every_scene,
    )


@login_required
def edit_settings(request: HttpRequest, chronicle_id: int) -> HttpResponse:
    member = access.as_admin(request, chronicle_id)
    form = SettingsForm(posted(request), member.chronicle)
    if form.is_valid():
        unchanged = not set(form.changed_data) - {"key"}
        if unchanged or form.write(member, form.operation()):
            messages.success(request, "Saved. What has already been played stays as it was.")
            return redirect("house_rules", chronicle_id)
    return staff_page(request, member, "chronicles/settings.html", form=form)
