from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from larp import access
from larp.exchange import importing
from larp.exchange.found import Reading
from larp.forms.imports import ChoiceForm, UploadForm
from larp.models import Member
from larp.views.pages import posted, staff_page
from rules.display import counted


@login_required
def import_characters(request: HttpRequest, chronicle_id: int) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    if "reading" in request.POST:
        return _import_chosen(request, member)
    form = UploadForm(posted(request), request.FILES if request.method == "POST" else None)
    if form.is_valid():
        reading = form.cleaned_data["file"]
        return _preview(request, member, ChoiceForm.about(reading), reading)
    return staff_page(request, member, "imports/upload.html", form=form)


def _import_chosen(request: HttpRequest, member: Member) -> HttpResponse:
    form = ChoiceForm(request.POST)
    if not form.is_valid():
        messages.error(request, "That preview is damaged. Upload the file again.")
        return redirect("import_characters", member.chronicle_id)
    reading = form.cleaned_data["reading"]
    deed = partial(importing.bring_in, found=form.chosen(), file_name=reading.file_name)
    receipt = form.write(member, deed)
    if receipt is None or receipt.entry is None:
        return _preview(request, member, form, reading)
    messages.success(request, f"Imported {counted(receipt.entry.steps.count(), 'character')}.")
    return redirect("roster", member.chronicle_id)


def _preview(
    request: HttpRequest, member: Member, form: ChoiceForm, reading: Reading
) -> HttpResponse:
    candidates = importing.preview_for(member.chronicle, reading.characters)
    return staff_page(
        request, member, "imports/preview.html", form=form, reading=reading, candidates=candidates
    )
