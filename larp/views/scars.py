"""One scar's page, for staff and for its player."""

from functools import partial
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render

from larp import access
from larp.forms.scars import AmendForm, OldScarForm, ProposalForm, ReplyForm, VerdictForm
from larp.models import BattleScar, Member, ScarEdit
from larp.play import scars
from larp.record import story
from larp.record.flags import flags_of, with_flags
from larp.views.pages import posted, staff_page
from larp.views.scar_log import give_verdict


def _sent(request: HttpRequest, field: str) -> QueryDict | None:
    """A scar's page has several forms, each known by a field of its own."""
    return request.POST if field in request.POST else None


def _saved(request: HttpRequest) -> HttpResponse:
    messages.success(request, "Saved.")
    return redirect(request.path)


def _replied(form: ReplyForm, member: Member, scar: BattleScar) -> bool:
    if not form.is_valid():
        return False
    return bool(
        form.write(member, partial(scars.reply, uuid=scar.uuid, remark=form.cleaned_data["remark"]))
    )


@login_required
def show_scar(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    scar = get_object_or_404(with_flags(member.chronicle.scars.all()), uuid=uuid)
    amend = AmendForm(_sent(request, "name"), scar)
    reply = ReplyForm(_sent(request, "remark"))
    verdict = VerdictForm(_sent(request, "verdict"))
    if give_verdict(request, verdict, [member]):
        return redirect(request.path)
    if (amend.is_valid() and amend.write(member, amend.deed())) or _replied(reply, member, scar):
        return _saved(request)
    return staff_page(
        request,
        member,
        "scars/scar.html",
        scar=scar,
        flags=flags_of(scar),
        lines=story.blows(scar, staff=True),
        events=story.events(scar, staff=True),
        house_rules=story.house_rules(scar),
        amend=amend,
        reply=reply if scar.edits.filter(kind=ScarEdit.Kind.QUERIED).exists() else None,
        verdict=verdict,
    )


def show_own_scar(
    request: HttpRequest, chronicle_id: int, character: UUID, uuid: UUID
) -> HttpResponse:
    bearer = access.as_player(request, chronicle_id, character).character
    assert bearer.player
    scar = get_object_or_404(bearer.scars, uuid=uuid)
    initial = {
        "name": scar.proposed_name or scar.name,
        "description": scar.proposed_description or scar.description,
    }
    proposal = ProposalForm(_sent(request, "name"), initial=initial)
    reply = ReplyForm(_sent(request, "remark"))
    if proposal.is_valid():
        words = {column: proposal.cleaned_data[column] for column in initial}
        if proposal.write(bearer.player, partial(scars.propose, uuid=uuid, **words)):
            return _saved(request)
    if _replied(reply, bearer.player, scar):
        return _saved(request)
    context = {
        "character": bearer,
        "scar": scar,
        "lines": story.blows(scar, staff=False),
        "events": story.events(scar, staff=False),
        "proposal": proposal,
        "reply": reply,
    }
    return render(request, "scars/own.html", context)


@login_required
def add_old_scar(request: HttpRequest, chronicle_id: int) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    initial = {"character": request.GET.get("character")}
    form = OldScarForm(posted(request), member.chronicle, initial=initial)
    if form.is_valid() and form.write(member, form.deed()):
        messages.success(request, "Added, and marked as from before Scarbook.")
        return redirect("scar_log", chronicle_id)
    return staff_page(request, member, "scars/add.html", form=form)
