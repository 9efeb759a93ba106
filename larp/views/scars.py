"""One scar's page, for staff and for its player."""

from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.timezone import localdate

from larp.forms.scars import AmendForm, OldScarForm, ProposalForm, ReplyForm, VerdictForm
from larp.history import house_rules, scar_rows, story
from larp.history.flags import flags_of
from larp.history.scar_summary import summaries
from larp.models import BattleScar, Chronicle, Member
from larp.play.scars import scar_edits
from larp.security import access
from larp.views.pages import posted, staff_page
from larp.views.scar_log import give_verdict
from larp.views.scar_queue import MOVES_ON, Queue


def _sent(request: HttpRequest, field: str) -> QueryDict | None:
    """A scar's page has several forms, each known by a field of its own."""
    return request.POST if field in request.POST else None


def _find(among: QuerySet[BattleScar], uuid: UUID, chronicle: Chronicle) -> BattleScar:
    for scar in scar_rows.shown(among.filter(uuid=uuid), [chronicle]):
        return scar
    raise Http404


def _story(scar: BattleScar, *, staff: bool) -> dict[str, Any]:
    lines, day = story.blows(scar, staff=staff), localdate(scar.gained_at)
    return {
        "summary": summaries(scar.chronicle, [scar], staff=staff)[scar.pk],
        "lines": lines,
        "undated": all(localdate(line.made_at) == day for line in lines),
        "talk": story.talk(scar),
    }


def _saved(request: HttpRequest, told: str = "Saved.") -> HttpResponse:
    messages.success(request, told)
    return redirect(request.get_full_path())


def _replied(form: ReplyForm, member: Member, scar: BattleScar) -> bool:
    if not form.is_valid():
        return False
    reply = partial(scar_edits.reply, uuid=scar.uuid, remark=form.cleaned_data["remark"])
    return bool(form.write(member, reply))


def _who_reads_it(scar: BattleScar) -> str:
    """Of a reply that has just been saved."""
    now = scar.chronicle.scars.get(pk=scar.pk)
    if not now.replied:
        return "Your reply is on the player’s page too."
    meanwhile = f" Meanwhile, this stays {now.review_label.lower()}."
    return "Your reply has gone to the admins." + meanwhile * now.is_decided


@login_required
def show_scar(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    scar = _find(member.chronicle.scars.all(), uuid, member.chronicle)
    amend = AmendForm(_sent(request, "name"), scar)
    reply = ReplyForm(_sent(request, "remark"))
    verdict = VerdictForm(_sent(request, "verdict"))
    queue = Queue.at(request, scar) if member.is_admin else None
    done = MOVES_ON.get(request.POST.get("verdict", "")) if queue else None
    if done == MOVES_ON["approve"] and scar.is_decided and scar.replied:
        done = "Reply read"
    if give_verdict(request, verdict, [member], done and f"{done}: {scar.character}, {scar}."):
        return queue.move_on(request) if queue and done else redirect(request.get_full_path())
    if amend.is_valid() and amend.write(member, amend.operation()):
        return _saved(request)
    if _replied(reply, member, scar):
        return _saved(request, _who_reads_it(scar))
    return staff_page(
        request,
        member,
        "scars/scar.html",
        scar=scar,
        flags=flags_of(scar),
        **_story(scar, staff=True),
        record=story.record(scar),
        house_rules=house_rules.in_force_at(scar.entry, member.chronicle),
        amend=amend,
        reply=reply,
        verdict=verdict,
        queue=queue,
    )


def show_own_scar(
    request: HttpRequest, chronicle_id: int, character: UUID, uuid: UUID
) -> HttpResponse:
    bearer = access.as_player(request, chronicle_id, character).character
    assert bearer.player
    scar = _find(bearer.scars.all(), uuid, bearer.chronicle)
    proposal = ProposalForm(_sent(request, "name"), scar)
    reply = ReplyForm(_sent(request, "remark"))
    if proposal.is_valid():
        words = {column: proposal.cleaned_data[column] for column in ("name", "description")}
        if proposal.write(bearer.player, partial(scar_edits.propose, uuid=uuid, **words)):
            return _saved(request)
    if _replied(reply, bearer.player, scar):
        return _saved(request, _who_reads_it(scar))
    context = {
        "character": bearer,
        "scar": scar,
        **_story(scar, staff=False),
        "proposal": proposal,
        "reply": reply,
    }
    return render(request, "scars/own.html", context)


@login_required
def add_old_scar(request: HttpRequest, chronicle_id: int) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    initial = {"character": request.GET.get("character")}
    form = OldScarForm(posted(request), member.chronicle, initial=initial)
    if form.is_valid() and form.write(member, form.operation()):
        messages.success(request, "Added, and marked as from before Scarbook.")
        return redirect("scar_log", chronicle_id)
    return staff_page(request, member, "scars/add.html", form=form)
