from functools import partial
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_POST

from larp.forms.accounts import InvitationForm, MemberInvitationForm, RoleForm
from larp.models import Character, Chronicle, Link, Member, Role
from larp.play.admin import members
from larp.play.transaction.envelope import Envelope, new_key
from larp.play.transaction.execute import first_receipt
from larp.security import access
from larp.text.names import by_name
from larp.views.origins import best_origin, reachable_origin
from larp.views.pages import posted, press_key, staff_page, write_and_tell


@login_required
def list_members(request: HttpRequest, chronicle_id: int) -> HttpResponse:
    member = access.as_admin(request, chronicle_id)
    chronicle = member.chronicle
    if "member" in request.POST:
        return _show(request, _invite_as_herself(request, member))
    form = InvitationForm(posted(request), chronicle)
    if form.is_valid():
        return _show(request, _invite(member, **form.cleaned_data))
    players = chronicle.members.filter(role=Role.PLAYER, characters__retired=False).distinct()
    theirs = Prefetch("characters", Character.objects.order_by("id"))
    return staff_page(
        request,
        member,
        "members/list.html",
        form=form,
        staff=by_name(Member.objects.staff().filter(chronicle=chronicle).order_by("id")),
        players=by_name(players.prefetch_related(theirs).order_by("id")),
        invitations=_invitations(chronicle).select_related("maker", "member").order_by("-id"),
        origin=best_origin(request),
        is_reachable=bool(reachable_origin(request)),
        shown=request.GET.get("show"),
    )


def _show(request: HttpRequest, invitation: Link | None) -> HttpResponse:
    """Other QR codes stay folded, since one can be scanned from across a room."""
    query = f"?show={invitation.pk}#code-{invitation.pk}" if invitation else ""
    return redirect(request.path + query)


def _invitations(chronicle: Chronicle) -> QuerySet[Link]:
    return Link.objects.usable(Link.Purpose.INVITATION).filter(chronicle=chronicle)


def _invite(maker: Member, key: str, **columns: str) -> Link:
    """The token follows from the form's key, so a second press makes no second invitation."""
    press = maker.pk, key or new_key(), columns
    token = salted_hmac("invitation", repr(press), algorithm="sha256").hexdigest()[:40]
    about = {"purpose": Link.Purpose.INVITATION, "chronicle": maker.chronicle, "maker": maker}
    return Link.spent_or_not.get_or_create(token=token, defaults={**about, **columns})[0]


def _invite_as_herself(request: HttpRequest, maker: Member) -> Link | None:
    form, chronicle = MemberInvitationForm(request.POST), maker.chronicle
    waiting = Member.objects.staff().filter(chronicle=chronicle, user=None)
    invited = form.is_valid() and waiting.filter(uuid=form.cleaned_data["member"]).first()
    if not invited:
        messages.error(request, "They are no longer waiting for an account.")
        return None
    made = _invitations(chronicle).filter(maker=maker, member=invited).first()
    return made or chronicle.links.create(
        purpose=Link.Purpose.INVITATION, maker=maker, member=invited
    )


@require_POST
@login_required
def set_role(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    """An empty role removes the member."""
    # Asked before her rights, since this very press may have given them up.
    if not first_receipt(Envelope(chronicle_id, None, press_key(request))):
        _set_role(request, access.as_admin(request, chronicle_id), uuid)
    member = access.find_staff(request, chronicle_id)
    return redirect("members", chronicle_id) if member and member.is_admin else redirect("home")


def _set_role(request: HttpRequest, member: Member, uuid: UUID) -> None:
    form = RoleForm(request.POST)
    if form.is_valid():
        operation = partial(members.set_role, uuid=uuid, role=form.cleaned_data["role"] or None)
        write_and_tell(request, member, operation, "Saved.")
    else:
        messages.error(request, "That is not a role.")


@require_POST
@login_required
def revoke_invitation(request: HttpRequest, chronicle_id: int, link_id: int) -> HttpResponse:
    member = access.as_admin(request, chronicle_id)
    member.chronicle.links.filter(purpose=Link.Purpose.INVITATION, pk=link_id).delete()
    messages.success(request, "That invitation no longer works.")
    return redirect("members", chronicle_id)
