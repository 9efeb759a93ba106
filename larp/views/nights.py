"""Ending the night, and its recap."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from larp.forms.keyed import drawn_key
from larp.forms.nights import EndNightForm
from larp.history import night_recap
from larp.live.snapshot import Snapshot
from larp.live.tonight import Tonight
from larp.security import access
from larp.views import devices
from larp.views.origins import is_private
from larp.views.pages import posted, staff_page
from rules import Refusal


@login_required
def end_night(request: HttpRequest, chronicle_id: int) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    chronicle = member.chronicle
    form = EndNightForm(posted(request), chronicle)
    if form.is_valid():
        try:
            return redirect(form.wind_up(member) or request.path)
        except Refusal as refusal:
            form.add_error(None, refusal.reason)
    last = chronicle.nights.with_recaps().order_by("id").last()
    context = {
        "form": form,
        "tonight": Tonight(Snapshot(chronicle)),
        "key": drawn_key(),
        "last_night": last,
        "devices": devices.others(request, member),
    }
    return staff_page(request, member, "nights/end.html", **context)


@require_safe
@login_required
def show_night(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    night = get_object_or_404(member.chronicle.nights, uuid=uuid)
    recap, may_download = night_recap.recap(night), is_private(request)
    return staff_page(request, member, "nights/recap.html", night=recap, may_download=may_download)
