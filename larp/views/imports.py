"""Bringing in characters, or a scar log."""

from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from larp.exchange import brief_sheet, dates, importing, preview
from larp.exchange.choices import EitherKind
from larp.exchange.found import FileError, Reading
from larp.exchange.preview import Status
from larp.exchange.spreadsheets import columns
from larp.forms.imports import DAMAGED_PREVIEW, CarriedField, ChoiceForm, UploadForm
from larp.models import Chronicle, Member
from larp.security import access
from larp.views.pages import posted, staff_page
from rules.core.display import Description
from rules.core.system import State

SHOWN_OF_EACH = 300


@login_required
def import_characters(request: HttpRequest, chronicle_id: int) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    if "reading" in request.POST:
        return _import_chosen(request, member)
    form = UploadForm(posted(request), request.FILES, member.chronicle)
    if form.is_valid():
        choice = ChoiceForm(initial={"reading": CarriedField.pack(form.reading)})
        return _preview(request, member, choice, form.reading)
    system = member.chronicle.system
    guide = [(c.name, columns.guide(c, system)) for c in columns.of_roster(system)]
    return staff_page(request, member, "imports/upload.html", form=form, guide=guide)


def _import_chosen(request: HttpRequest, member: Member) -> HttpResponse:
    form = ChoiceForm(request.POST)
    if not form.is_valid():
        messages.error(request, DAMAGED_PREVIEW)
        return redirect("import_characters", member.chronicle_id)
    reading = form.cleaned_data["reading"]
    try:
        receipt = form.write(member, form.operation()) if form.accepted else None
    except FileError:
        receipt = None
    if receipt is None or receipt.entry is None:
        return _preview(request, member, form, reading)
    messages.success(request, receipt.entry.summary.partition(". ")[0].rstrip(".") + ".")
    of_scars = reading.is_scar_log or form.choices().holds == "scars"
    return redirect("scar_log" if of_scars else "roster", member.chronicle_id)


def _preview(
    request: HttpRequest, member: Member, form: ChoiceForm, reading: Reading
) -> HttpResponse:
    chronicle, choices = member.chronicle, form.choices()
    ask = partial(staff_page, request, member, "imports/question.html", form=form)
    try:
        candidates = list(preview.candidates(chronicle, reading, choices))
    except EitherKind as question:
        return ask(title="A roster, or an old scar log?", question=question, asked=form["holds"])
    except dates.Ambiguous as question:
        return ask(title="Which way round are the dates?", question=question, asked=form["dates"])
    groups, offered = [], []
    for status in Status:
        found = [each for each in candidates if each.status is status]
        found.sort(key=lambda each: not each.suggestions)
        shown = found[:SHOWN_OF_EACH]
        rows = [(each, *_described(chronicle, each.state)) for each in shown]
        if found:
            title = importing.WORDS[status].capitalize()
            groups.append((title, len(found), rows, len(found) - len(shown)))
        offered += [str(each.number) for each in shown if each.applies]
    return staff_page(
        request,
        member,
        "imports/preview.html",
        form=form,
        reading=choices.chosen_reading(reading),
        overwrites=choices.overwrite,
        keeps=any(each.kept for each in candidates),
        unsure=sum(not all(s.taken for s in each.suggestions) for each in candidates),
        counts=importing.in_words(candidates),
        groups=groups,
        offered=" ".join(offered),
        left_out=form.left_out() if form.is_bound else (),
    )


def _described(chronicle: Chronicle, state: State | None) -> tuple[Description | None, list[str]]:
    """With her sheet in brief. A row that is in error, or is a scar, has no state."""
    if state is None:
        return None, []
    shown = preview.describe(chronicle, state)
    return shown, brief_sheet.lines(chronicle, state, shown)
