"""Updating the keeper's Grapevine file."""

from io import BytesIO

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.shortcuts import redirect

from larp.exchange.grapevine import updating
from larp.forms.imports import DAMAGED_PREVIEW
from larp.forms.master_file import CopyForm, MasterFileForm
from larp.models import Member
from larp.security import access
from larp.views.pages import posted, staff_page

PREVIEW = "exports/master_preview.html"


@login_required
def update_master_file(request: HttpRequest, chronicle_id: int) -> HttpResponseBase:
    member = access.as_staff(request, chronicle_id)
    if "carried" in request.POST:
        return _download(request, member)
    form = MasterFileForm(posted(request), request.FILES, member.chronicle)
    if not form.is_valid():
        return staff_page(request, member, "exports/master_file.html", form=form)
    shown = {"update": form.update, "name": form.name, "carried": form.carried}
    return staff_page(request, member, PREVIEW, **shown, has_changed=False)


def _download(request: HttpRequest, member: Member) -> HttpResponseBase:
    form = CopyForm(request.POST)
    if not form.is_valid():
        messages.error(request, DAMAGED_PREVIEW)
        return redirect("master_file", member.chronicle_id)
    update = updating.update(member.chronicle, form.contents)
    if update.fingerprint != form.cleaned_data["previewed"]:
        shown = {"update": update, "name": form.name, "carried": request.POST["carried"]}
        return staff_page(request, member, PREVIEW, **shown, has_changed=True)
    return FileResponse(
        BytesIO(update.copy),
        as_attachment=True,
        filename=form.name_of_copy,
        content_type="application/octet-stream",
    )
