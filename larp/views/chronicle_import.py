"""Bringing in a whole chronicle that Scarbook exported."""

import threading

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from larp.exchange.chronicle_file import loading
from larp.forms.chronicle_import import ChronicleChoiceForm, ChronicleUploadForm
from larp.forms.imports import DAMAGED_PREVIEW
from larp.models import Chronicle, User
from larp.play.admin import chronicles
from larp.views.pages import posted

# A file is held in memory while it is read, so a process reads one at a time.
_reading = threading.Lock()


@login_required
def import_chronicle(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    if "checked" in request.POST:
        return _accept(request, ChronicleChoiceForm(request.POST, request.user))
    upload = ChronicleUploadForm(posted(request), request.FILES or None)
    if request.method == "POST":
        with _reading:
            if upload.is_valid():
                return _show(request, upload.choice(request.user))
    return _show(request, upload)


def _show(request: HttpRequest, form: ChronicleUploadForm | ChronicleChoiceForm) -> HttpResponse:
    return render(request, "imports/chronicle.html", {"form": form})


def _accept(request: HttpRequest, form: ChronicleChoiceForm) -> HttpResponse:
    valid = form.is_valid()
    if form.found is None:
        messages.error(request, DAMAGED_PREVIEW)
        return redirect("import_chronicle")
    if not valid:
        return _show(request, form)
    try:
        with _reading:
            chronicle = _take_in(form)
    except ValidationError as taken:
        if (first := form.imported_already()) is None:
            form.add_error("name", taken)
            return _show(request, form)
        chronicle = first
    messages.success(request, "Imported. Its players need new cards, and its staff invitations.")
    return redirect(chronicle)


def _take_in(form: ChronicleChoiceForm) -> Chronicle:
    given = form.cleaned_data
    form.check_name()
    with loading.taking_in(form.parsed(), given["name"]) as chronicle:
        # Another process may have had the same press. Her row's lock decides between them.
        User.objects.select_for_update().get(pk=form.user.pk)
        form.check_name()
        chronicles.take_over(chronicle, form.user, given["admin"])
    return chronicle
