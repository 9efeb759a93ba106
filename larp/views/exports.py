"""Taking a roster or a whole chronicle out, and bringing a chronicle in."""

from tempfile import TemporaryFile

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from larp import access
from larp.exchange import roster_export
from larp.exchange.chronicle_file import reading, writing
from larp.exchange.found import FileError
from larp.forms.imports import CarriedField, ChronicleChoiceForm, ChronicleUploadForm
from larp.models import Chronicle, Member, Role, User
from larp.play import chronicles
from larp.views.pages import posted, staff_page


def _file_name(chronicle: Chronicle, ending: str) -> str:
    return f"{slugify(chronicle.name) or 'chronicle'}-{ending}"


@require_safe
@login_required
def show_exports(request: HttpRequest, chronicle_id: int) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    running = member.chronicle.scenes.filter(ended_at=None).order_by("id")
    contents = reading.contents(member.chronicle)
    return staff_page(request, member, "imports/exports.html", running=running, contents=contents)


@require_safe
@login_required
def download_sheet(
    request: HttpRequest, chronicle_id: int, sheet: str, format: str
) -> HttpResponse:
    chronicle = access.as_staff(request, chronicle_id).chronicle
    if sheet not in roster_export.SHEETS or format not in roster_export.FORMATS:
        raise Http404
    saved_as = content_disposition_header(True, _file_name(chronicle, f"{sheet}.{format}"))
    content = roster_export.write(chronicle, sheet, format)
    headers = {"Content-Disposition": saved_as}
    return HttpResponse(content, roster_export.FORMATS[format], headers=headers)


@require_safe
@login_required
def download_chronicle(request: HttpRequest, chronicle_id: int) -> HttpResponseBase:
    chronicle = access.as_admin(request, chronicle_id).chronicle
    # The response closes it.
    file = TemporaryFile()  # noqa: SIM115
    writing.write(chronicle.pk, file)
    file.seek(0)
    name = _file_name(chronicle, f"{timezone.localdate()}.json")
    return FileResponse(file, as_attachment=True, filename=name)


@login_required
def import_chronicle(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    choice = ChronicleChoiceForm(posted(request), request.user)
    upload = ChronicleUploadForm(
        posted(request), request.FILES if posted(request) is not None else None
    )
    try:
        if choice.is_valid():
            return _take_in(request, choice)
        if "document" in getattr(choice, "cleaned_data", ()):
            return _preview(request, choice, choice.cleaned_data["document"])
        if upload.is_valid():
            document = upload.cleaned_data["file"]
            initial = {"document": CarriedField.pack(document)}
            return _preview(
                request, ChronicleChoiceForm(None, request.user, initial=initial), document
            )
    except FileError as error:
        upload.errors.clear()
        upload.add_error("file", str(error))
    return render(request, "imports/chronicle.html", {"form": upload})


def _preview(
    request: HttpRequest, form: ChronicleChoiceForm, document: reading.Document
) -> HttpResponse:
    """It is loaded and thrown away, so that the preview shows just what would come in."""
    with transaction.atomic():
        chronicle = reading.load(document)
        admins = Member.objects.staff().filter(chronicle=chronicle, role=Role.ADMIN).order_by("id")
        named = list(admins.values_list("uuid", "name"))
        contents = reading.contents(chronicle)
        transaction.set_rollback(True)
    form.offer(named)
    hers = (uuid for uuid, name in named if name == form.user.name)
    form.initial.update(name=chronicle.name, admin=next(hers, ""))
    return render(request, "imports/chronicle.html", {"form": form, "contents": contents})


@transaction.atomic
def _take_in(request: HttpRequest, form: ChronicleChoiceForm) -> HttpResponse:
    given = form.cleaned_data
    chronicle = reading.load(given["document"])
    Chronicle.objects.filter(pk=chronicle.pk).update(name=given["name"])
    chronicles.take_over(chronicle, form.user, given["admin"])
    messages.success(request, "Imported. Its players need new cards, and its staff invitations.")
    return redirect(chronicle)
