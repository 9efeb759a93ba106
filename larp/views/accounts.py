"""Getting in with a password, or with a link."""

from functools import partial

from django.contrib import messages
from django.contrib.auth import login
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from larp.forms.accounts import AccountForm, NewPasswordForm
from larp.models import Link, User
from larp.play import members
from larp.play.draft import Draft
from larp.play.envelope import Envelope
from larp.play.write import write
from larp.views.cards import take_card
from larp.views.pages import posted
from rules import Refusal

GONE = "That link has been used, revoked or replaced. Ask for a new one."


def _link(purpose: Link.Purpose, token: str) -> Link:
    if link := Link.objects.filter(purpose=purpose, token=token).first():
        return link
    raise Http404(GONE)


def set_up(request: HttpRequest, token: str) -> HttpResponse:
    link = _link(Link.Purpose.SET_UP, token)
    form = AccountForm(posted(request))
    if form.is_valid():
        with transaction.atomic():
            spent, _ = Link.objects.filter(pk=link.pk).delete()
            if not spent or User.operator_exists():
                raise Http404(GONE)
            form.instance.is_superuser = form.instance.is_staff = True
            user = form.save()
        login(request, user)
        return redirect("home")
    return render(request, "accounts/set_up.html", {"form": form})


def accept_invitation(request: HttpRequest, token: str) -> HttpResponse:
    link = _link(Link.Purpose.INVITATION, token)
    assert link.chronicle
    user = request.user if isinstance(request.user, User) else None
    form = AccountForm(posted(request))
    if request.method == "POST" and (user or form.is_valid()):
        try:
            with transaction.atomic():
                user = user or form.save()
                deed = partial(members.accept_invitation, link=link, user=user)
                write(Envelope(link.chronicle.pk, None), deed)
        except Refusal as refusal:
            raise Http404(GONE) from refusal
        login(request, user)
        messages.success(request, f"Welcome to {link.chronicle}.")
        return redirect(link.chronicle)
    return render(request, "accounts/invitation.html", {"form": form, "link": link})


def reset_password(request: HttpRequest, token: str) -> HttpResponse:
    link = Link.objects.usable(Link.Purpose.RESET).filter(token=token).first()
    if link is None or link.user is None:
        raise Http404(GONE)
    form = NewPasswordForm(link.user, posted(request))
    if form.is_valid():
        with transaction.atomic():
            if not link.delete()[0]:
                raise Http404(GONE)
            user = form.save()
        # So that pages left open under the old password stop following.
        for chronicle_id in user.memberships.values_list("chronicle", flat=True):
            write(Envelope(chronicle_id, None), Draft.new_epoch)
        login(request, user)
        return redirect("home")
    return render(request, "accounts/reset.html", {"form": form, "account": link.user})


def enter_demo(request: HttpRequest, token: str) -> HttpResponse:
    link = _link(Link.Purpose.DEMO, token)
    if request.method != "POST":
        return render(request, "accounts/demo.html", {"link": link})
    if link.card:
        return take_card(request, link.card)
    assert link.chronicle
    login(request, link.user)
    return redirect(
        link.chronicle.scenes.filter(ended_at=None).order_by("id").first() or link.chronicle
    )
