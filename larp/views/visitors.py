"""Characters who travel: ours going away and coming home, and other chronicles' guests here."""

from functools import partial
from io import BytesIO
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from larp.exchange import shared_files
from larp.exchange.spreadsheets.columns import cell_of
from larp.forms.keyed import drawn_key
from larp.forms.naming import NamingForm
from larp.forms.visitors import HandOverForm, IssueForm, ReceiveForm
from larp.history import visits
from larp.history.endings import endings
from larp.live.questions import approvals, questions
from larp.live.snapshot import Snapshot
from larp.models import Chronicle, Entry, Member, Papers, Stay
from larp.models.scar import cause_labels, grade_labels
from larp.play.transaction.envelope import new_key
from larp.play.visits import documents, leaving, papers
from larp.security import access
from larp.text.names import by_name
from larp.views.pages import posted, staff_page, write_and_tell

LISTED = 20


@login_required
def list_visitors(request: HttpRequest, chronicle_id: int) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    chronicle, issuing = member.chronicle, "character" in request.POST
    issue = IssueForm(posted(request) if issuing else None, chronicle, request.GET.get("for", ""))
    receive = ReceiveForm(None if issuing else posted(request), request.FILES or None, chronicle)
    if issue.is_valid() and (receipt := issue.write(member, issue.operation())):
        return redirect(get_object_or_404(chronicle.papers, entry=receipt.entry))
    if receive.is_valid():
        if (receipt := receive.write(member, receive.operation())) and receipt.entry:
            return _received(request, receipt.entry)
        if receive.preview:
            return _preview(request, member, receive)

    issued = chronicle.papers.select_related("character", "entry").order_by("-id")
    sent = (
        chronicle.stays.filter(edition__gt=0).select_related("character", "entry").order_by("-id")
    )
    outdated, to_hand_over = visits.outdated(chronicle), visits.to_hand_over(chronicle)
    sent = sent.exclude(pk__in=to_hand_over)
    unused, dismissals = visits.within_reach(member), chronicle.dismissed_papers.values("papers")
    offered, dismissed = unused.exclude(pk__in=dismissals), unused.filter(pk__in=dismissals)
    shown = slice(None if "all" in request.GET else LISTED)
    return staff_page(
        request,
        member,
        "visitors/list.html",
        issue=issue,
        receive=receive,
        guests=by_name(chronicle.characters.filter(guest=True, retired=False).order_by("id")),
        offered=offered[shown],
        dismissed=dismissed[shown],
        returns=list(map(_offer, visits.waiting_for(chronicle))),
        outdated=outdated,
        to_hand_over=[stay for stay in to_hand_over if stay not in outdated],
        issued=issued[shown],
        sent=sent[shown],
        has_more=shown.stop
        and any(each.count() > LISTED for each in (issued, sent, offered, dismissed)),
    )


@require_POST
@login_required
def dismiss_papers(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    member, dismissed = access.as_staff(request, chronicle_id), "undo" not in request.POST
    if offered := visits.within_reach(member).filter(uuid=uuid).first():
        operation = partial(papers.set_dismissed, papers=offered, dismissed=dismissed)
        where = "under “Dismissed papers”, and still work" if dismissed else "back on the list"
        write_and_tell(
            request, member, operation, f"The papers of {offered.character} are {where}."
        )
    else:
        messages.error(request, "Those papers are no longer waiting to be brought in.")
    return redirect("visitors", chronicle_id)


@require_POST
@login_required
def hand_over(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    member, form = access.as_staff(request, chronicle_id), HandOverForm(request.POST)
    stay = get_object_or_404(member.chronicle.stays, uuid=uuid, edition__gt=0)
    if form.is_valid():
        edition, handed_over = form.cleaned_data["edition"], not form.cleaned_data["undo"]
        operation = partial(
            leaving.mark_handed_over, uuid=uuid, edition=edition, handed_over=handed_over
        )
        where = "Sent home" if handed_over else "Returns to hand over"
        write_and_tell(request, member, operation, f"{stay.character} is now under “{where}”.")
    else:
        messages.error(request, "Nothing was changed. Try again from this page.")
    return redirect("visitors", chronicle_id)


def _offer(stay: Stay) -> tuple[Stay, str]:
    return stay, shared_files.write(leaving.file_of(stay)).decode()


def _told(chronicle: Chronicle, file: documents.File) -> dict[str, Any]:
    """What a page needs to show a file."""
    grades, causes = grade_labels(chronicle), cause_labels(chronicle)
    scars = [(s, grades.get(s.grade, "Not graded"), causes.get(s.cause, "")) for s in file.scars]
    return {"file": file, "scars": scars, "wounds": chronicle.system.travel.in_words(file.wounds)}


def _preview(request: HttpRequest, member: Member, form: ReceiveForm) -> HttpResponse:
    assert form.preview
    is_papers = isinstance(form.received, documents.PapersFile)
    shown = form.preview.differences[0]
    sheet = shown.sheet if is_papers else []
    return staff_page(
        request,
        member,
        "visitors/admit.html" if is_papers else "visitors/homecoming.html",
        **_told(member.chronicle, form.received),
        preview=form.preview,
        shown=shown,
        sheet=[(field.label, cell_of(field, value)) for field, value in sheet],
        text=shared_files.write(form.received).decode(),
        key=drawn_key(),
    )


def _received(request: HttpRequest, entry: Entry) -> HttpResponse:
    if stay := entry.chronicle.stays.filter(entry=entry).first():
        messages.success(request, f"{stay.character} is a guest here. This is their card.")
        return redirect("card", entry.chronicle_id, stay.character.uuid)
    character = entry.steps.earliest("id").character
    messages.success(request, "The return is in. To undo it, press Fix beside it under History.")
    return redirect(character)


@require_safe
@login_required
def show_papers(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    chronicle = member.chronicle
    issued = get_object_or_404(chronicle.papers, uuid=uuid)
    sent_back = list(map(_offer, visits.sent_to(chronicle).filter(papers_id=uuid)))
    told = _told(chronicle, papers.file_of(issued))
    return staff_page(
        request, member, "visitors/papers.html", papers=issued, returns=sent_back, **told
    )


@require_safe
@login_required
def download_papers(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponseBase:
    chronicle = access.as_staff(request, chronicle_id).chronicle
    return _download(papers.file_of(get_object_or_404(chronicle.papers, uuid=uuid)), "papers")


@login_required
def send_home(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    guest = get_object_or_404(member.chronicle.characters, uuid=uuid, guest=True)
    form = NamingForm(posted(request), guest.scars.standing().order_by("gained_at", "id"))
    if form.is_valid():
        # Each stands by itself, since a scar that falls due as she leaves holds up the last.
        drop_marks = "drop_marks" in request.POST
        first = form.naming(), partial(leaving.take_leave, uuid=uuid, drop_marks=drop_marks)
        is_ready = all(form.write(member, operation, new_key()) for operation in first)
        is_sent = is_ready and form.write(
            member, partial(leaving.send_home, uuid=uuid, story_of=visits.story_of)
        )
        guest = member.chronicle.characters.get(pk=guest.pk)
        if is_sent:
            return redirect("stay", chronicle_id, guest.stay)
    snapshot = Snapshot(member.chronicle)
    urgent, others, notices = questions(snapshot, guest, staff=True)
    waiting = approvals(each for each in snapshot.requests if each.target_id == guest.pk)
    asked = urgent | others | waiting | notices
    context = {"guest": guest, "shown": guest.describe(), "asked": asked}
    context["endings"] = endings([guest], leaving.GOING_HOME)
    return staff_page(
        request, member, "visitors/send_home.html", form=form, key=drawn_key(), **context
    )


@require_safe
@login_required
def show_slip(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    stay = get_object_or_404(member.chronicle.stays, uuid=uuid, edition__gt=0)
    told = _told(member.chronicle, leaving.file_of(stay))
    told["outdated"] = leaving.is_outdated(stay, visits.story_of)
    told["home_is_here"] = stay.papers_id and Papers.objects.filter(uuid=stay.papers_id).exists()
    return staff_page(request, member, "visitors/slip.html", stay=stay, **told)


@require_safe
@login_required
def download_return(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponseBase:
    with_papers = access.as_staff(request, chronicle_id).chronicle.stays.exclude(papers_id=None)
    stay = get_object_or_404(with_papers, uuid=uuid, edition__gt=0)
    corrected = f"-corrected-{stay.edition - 1}" if stay.edition > 1 else ""
    return _download(leaving.file_of(stay), f"return{corrected}")


def _download(file: documents.File, kind: str) -> FileResponse:
    name = f"{slugify(file.character.name) or 'character'}-{kind}-{file.source.at:%Y-%m-%d}.json"
    return FileResponse(BytesIO(shared_files.write(file)), as_attachment=True, filename=name)
