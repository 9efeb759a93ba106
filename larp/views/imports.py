"""Bringing in characters, or a scar log."""

from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from larp.exchange import brief_sheet, dates, importing, preview
from larp.exchange.choices import EitherKind
from larp.exchange.found import FileError, Reading
from larp.exchange.preview import Status
from larp.exchange.spreadsheets import columns
from larp.forms.imports import DAMAGED_PREVIEW, CarriedField, ChoiceForm, PlayersForm, UploadForm
from larp.live import tonight_guide
from larp.models import Character, Chronicle, EntryKind, Member
from larp.security import access
from larp.views.pages import posted, staff_page
from rules.core.display import Description, counted
from rules.core.system import State

SHOWN_OF_EACH = 300


@login_required
def import_characters(request: HttpRequest, chronicle_id: int) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    if "reading" in request.POST:
        return _import_chosen(request, member)
    if "players" in request.GET:
        return _choose_players(request, member)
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
    if of_scars:
        return redirect("scar_log", member.chronicle_id)
    if importing.has_only_npcs(reading) and _newcomers(member.chronicle, receipt.entry.number):
        address = reverse("import_characters", args=[member.chronicle_id])
        return redirect(f"{address}?players={receipt.entry.number}")
    return redirect(_onwards(member.chronicle))


def _onwards(chronicle: Chronicle) -> str:
    return reverse(
        "chronicle" if tonight_guide.is_needed(chronicle) else "roster", args=[chronicle.pk]
    )


def _newcomers(chronicle: Chronicle, number: int) -> QuerySet[Character]:
    """Those whom the entry with that number put on the roster, or back on it."""
    entry = get_object_or_404(chronicle.entries, number=number, kind=EntryKind.SHEET)
    made = entry.steps.filter(place=1).values("character")
    back = [uuid for uuid, columns in entry.changes.items() if "retired" in columns]
    return chronicle.characters.on_roster().filter(Q(pk__in=made) | Q(uuid__in=back))


def _choose_players(request: HttpRequest, member: Member) -> HttpResponse:
    """Among one import's NPCs, or with no import named, among all on the roster."""
    chronicle, number = member.chronicle, request.GET["players"]
    is_named = number.isdecimal() and len(number) < 10
    among = _newcomers(chronicle, int(number)) if is_named else chronicle.characters.on_roster()
    form = PlayersForm(
        posted(request), among.filter(npc=True).select_related("player").order_by("id")
    )
    if form.is_valid() and form.write(member, form.operation()):
        chosen = counted(len(form.cleaned_data["characters"]), "character")
        messages.success(request, f"Players now play {chosen}. The rest stay NPCs.")
    elif form.offered:
        return staff_page(
            request, member, "imports/players.html", form=form, onwards=_onwards(chronicle)
        )
    return redirect(_onwards(chronicle))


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
