"""The operator's page: backups, forgotten passwords, and removing things for good."""

import shutil
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.forms import Form
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from larp import demo
from larp.backups import copies
from larp.forms.accounts import AnonymiseForm, SuccessorForm, TypeTheNameForm
from larp.models import Chronicle, Link, Member, User
from larp.play.admin import erasing, members
from larp.play.transaction.envelope import Envelope
from larp.play.transaction.execute import execute
from larp.security import access
from larp.text.names import by_name
from larp.views.origins import best_origin, is_private
from larp.views.pages import posted
from rules import Refusal

NOT_PRIVATE = (
    "Anyone on this network could read a backup on its way here. Download it on the machine that "
    "runs Scarbook."
)


@require_safe
@login_required
def show_installation(request: HttpRequest) -> HttpResponse:
    access.as_operator(request)
    context = {
        "kept": copies.kept(),
        "may_download": is_private(request),
        "chronicles": by_name(Chronicle.objects.order_by("id")),
        "accounts": by_name(User.objects.exclude(username=demo.STORYTELLER).order_by("id")),
        "resets": Link.objects.usable(Link.Purpose.RESET).select_related("user").order_by("id"),
        "origin": best_origin(request),
    }
    return render(request, "operator/installation.html", context)


@require_safe
@login_required
def download_backup(request: HttpRequest, name: str = "") -> HttpResponseBase:
    """One of the automatic backups, or with no name a new one."""
    access.as_operator(request)
    if not is_private(request):
        raise PermissionDenied(NOT_PRIVATE)
    source = next((each for each in copies.kept() if each.file.name == name), None)
    if name and not source:
        raise Http404("That backup is no longer kept.")
    with TemporaryDirectory() as folder:
        file = Path(folder) / (name or f"scarbook-{timezone.now():%Y-%m-%d-%H%M}.sqlite3")
        try:
            copies.export(file, source)
        except copies.BackupError as error:
            messages.error(request, str(error))
            return redirect("operator")
        # Windows cannot delete a file that is being sent, but deletes this kind once it is closed.
        sent = TemporaryFile()  # noqa: SIM115
        with file.open("rb") as whole:
            shutil.copyfileobj(whole, sent)
    sent.seek(0)
    return FileResponse(sent, as_attachment=True, filename=file.name)


@require_POST
@login_required
def offer_reset(request: HttpRequest, user_id: int) -> HttpResponse:
    access.as_operator(request)
    user = get_object_or_404(User, pk=user_id)
    Link.objects.filter(purpose=Link.Purpose.RESET, user=user).delete()
    if "revoke" not in request.POST:
        Link.objects.create(purpose=Link.Purpose.RESET, user=user)
    return redirect("operator")


def _back_up_first(form: Form) -> bool:
    try:
        copies.keep("before-deletion")
    except copies.BackupError as error:
        form.add_error(None, f"Nothing was removed, since the backup before it failed. {error}")
    return not form.errors


@login_required
def manage_chronicle(request: HttpRequest, chronicle_id: int) -> HttpResponse:
    access.as_operator(request)
    chronicle = Chronicle.objects.filter(pk=chronicle_id).first()
    if chronicle is None:
        messages.success(request, "That chronicle has been deleted.")
        return redirect("operator")
    appoints = "successor" in request.POST
    succession = SuccessorForm(request.POST if appoints else None, chronicle)
    if succession.is_valid():
        successor = succession.cleaned_data["successor"]
        try:
            execute(Envelope(chronicle_id, None), partial(members.appoint_admin, user=successor))
        except Refusal as refusal:
            messages.error(request, refusal.reason)
        else:
            messages.success(request, f"{successor.name} is now its admin.")
        return redirect("manage_chronicle", chronicle_id)
    form = TypeTheNameForm(None if appoints else posted(request), chronicle.name)
    if form.is_valid() and _back_up_first(form):
        erasing.delete_chronicle(chronicle.pk)
        messages.success(request, f"{chronicle} was deleted.")
        return redirect("operator")
    has_admin = Member.objects.acting_admins().filter(chronicle=chronicle).exists()
    context = {
        "managed": chronicle,
        "form": form,
        "members": chronicle.members.exclude(name="").order_by("removed", "name", "id"),
        "succession": None if has_admin else succession,
    }
    return render(request, "operator/chronicle.html", context)


@login_required
def anonymise_member(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    access.as_operator(request)
    member = get_object_or_404(Member, chronicle=chronicle_id, uuid=uuid)
    if member.name == member.anonymous_name:
        messages.success(request, "They have been anonymised already.")
        return redirect("manage_chronicle", chronicle_id)
    form = AnonymiseForm(posted(request), member)
    if form.is_valid() and _back_up_first(form):
        operation = partial(
            erasing.anonymise, uuid=uuid, successor=form.cleaned_data.get("successor")
        )
        try:
            execute(Envelope(chronicle_id, None), operation)
        except Refusal as refusal:
            form.add_error(None, refusal.reason)
        else:
            messages.success(request, "Anonymised. The history is kept.")
            return redirect("manage_chronicle", chronicle_id)
    return render(request, "operator/anonymise.html", {"subject": member, "form": form})
