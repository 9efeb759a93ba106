"""Bringing in a whole chronicle that Scarbook exported."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from larp.exchange.chronicle_file import loading, parsing
from larp.exchange.found import FileError
from larp.forms.chronicle_import import ChronicleChoiceForm, ChronicleUploadForm
from larp.forms.imports import CarriedField
from larp.models import Chronicle, Member, Role, User
from larp.play import chronicles
from larp.views.pages import posted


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
    request: HttpRequest, form: ChronicleChoiceForm, document: parsing.Document
) -> HttpResponse:
    """It is loaded and thrown away, so that the preview shows just what would come in."""
    with transaction.atomic():
        chronicle = loading.load(document)
        admins = Member.objects.staff().filter(chronicle=chronicle, role=Role.ADMIN).order_by("id")
        named = list(admins.values_list("uuid", "name"))
        contents = loading.contents(chronicle)
        transaction.set_rollback(True)
    form.offer(named)
    hers = (uuid for uuid, name in named if name == form.user.name)
    form.initial.update(name=chronicle.name, admin=next(hers, ""))
    return render(request, "imports/chronicle.html", {"form": form, "contents": contents})


@transaction.atomic
def _take_in(request: HttpRequest, form: ChronicleChoiceForm) -> HttpResponse:
    given = form.cleaned_data
    chronicle = loading.load(given["document"])
    Chronicle.objects.filter(pk=chronicle.pk).update(name=given["name"])
    chronicles.take_over(chronicle, form.user, given["admin"])
    messages.success(request, "Imported. Its players need new cards, and its staff invitations.")
    return redirect(chronicle)
