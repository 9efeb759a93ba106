"""Getting in with a password, or with a link."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from larp.forms.accounts import (
    AccountForm,
    ChangePasswordForm,
    NameOnlyForm,
    NewPasswordForm,
    SignInForm,
)
from larp.models import Link, User
from larp.models.link import PHONE_CODES_LAST
from larp.play.admin import members
from larp.play.transaction.envelope import Envelope
from larp.play.transaction.execute import execute
from larp.security import access, sign_ins
from larp.views.cards import take_card
from larp.views.origins import is_private
from larp.views.pages import posted
from rules import Refusal

GONE = "That link has been used, revoked or replaced, or has expired. Ask for a new one."

LinkView = Callable[[HttpRequest, Link], HttpResponse]


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(is_private=is_private(self.request), **context)


def _usable(purpose: Link.Purpose, token: str) -> Link:
    if link := Link.objects.usable(purpose).filter(token=token).first():
        return link
    raise Http404(GONE)


def _works_once(purpose: Link.Purpose) -> Callable[[LinkView], Callable[..., HttpResponse]]:
    """Presses take turns. The first is the view's, and a repeat leads where that one did."""

    def decorate(view: LinkView) -> Callable[..., HttpResponse]:
        # The first press signs her in, which outdates the CSRF token that a repeat carries.
        @csrf_exempt
        def take_turns(request: HttpRequest, token: str) -> HttpResponse:
            links = Link.spent_or_not.filter(purpose=purpose, token=token)
            link = links.first()
            if link and not link.spent_by_id:
                if request.method != "POST":
                    return csrf_protect(view)(request, _usable(purpose, token))
                with transaction.atomic():
                    link = links.select_for_update().first()
                    if link and not link.spent_by_id:
                        return csrf_protect(view)(request, _usable(purpose, token))
            if link and _is_repeat(request, link):
                return _onward(link)
            raise Http404(GONE)

        return take_turns

    return decorate


def _is_repeat(request: HttpRequest, link: Link) -> bool:
    """A browser drops the reply to its first press. Her new password then signs her in."""
    assert link.spent_by
    if request.user == link.spent_by:
        return True
    if request.method != "POST" or link.spent_on != access.device(request):
        return False
    user = link.spent_by
    if password := request.POST.get("password1") or request.POST.get("new_password1"):
        is_hers = SignInForm(request, {"username": user.username, "password": password}).is_valid()
    else:
        is_new = timezone.now() - user.date_joined < PHONE_CODES_LAST
        is_hers = is_new and user.is_active and not user.has_usable_password()
    if is_hers:
        login(request, user)
    return is_hers


def _let_in(request: HttpRequest, link: Link, user: User) -> HttpResponse:
    link.spend(user, access.device(request))
    if user is not request.user:
        login(request, user)
    return _onward(link)


def _onward(link: Link) -> HttpResponse:
    return redirect(link.chronicle or "home")


@_works_once(Link.Purpose.SET_UP)
def set_up(request: HttpRequest, link: Link) -> HttpResponse:
    form = AccountForm(posted(request))
    if form.is_valid():
        if User.operator_exists():
            raise Http404(GONE)
        form.instance.is_superuser = form.instance.is_staff = True
        return _let_in(request, link, form.save())
    return render(request, "accounts/set_up.html", {"form": form})


@_works_once(Link.Purpose.INVITATION)
def accept_invitation(request: HttpRequest, link: Link) -> HttpResponse:
    assert link.chronicle
    signed_in = request.user if isinstance(request.user, User) else None
    by_name = "name" in request.POST
    account_form = AccountForm(None if by_name else posted(request))
    name_form = NameOnlyForm(request.POST if by_name else None)
    form = name_form if by_name else account_form
    why_not = members.why_not_for(link, signed_in) if signed_in else ""
    if request.method == "POST" and not why_not and (signed_in or form.is_valid()):
        try:
            with transaction.atomic():
                user = signed_in or form.save()
                operation = partial(members.accept_invitation, link=link, user=user)
                execute(Envelope(link.chronicle.pk, None), operation)
        except Refusal as refusal:
            messages.error(request, refusal.reason)
        else:
            messages.success(request, f"Welcome to {link.chronicle}.")
            return _let_in(request, link, user)
    context = {
        "form": account_form,
        "name_form": None if is_private(request) else name_form,
        "link": link,
        "why_not": why_not,
    }
    return render(request, "accounts/invitation.html", context)


@_works_once(Link.Purpose.RESET)
def reset_password(request: HttpRequest, link: Link) -> HttpResponse:
    assert link.user
    form = NewPasswordForm(link.user, posted(request))
    if form.is_valid():
        return _let_in(request, link, form.save())
    context = {"form": form, "account": link.user, "is_private": is_private(request)}
    return render(request, "accounts/reset.html", context)


@login_required
def change_password(request: HttpRequest) -> HttpResponse:
    form = ChangePasswordForm(request, posted(request))
    if form.is_valid():
        sign_ins.keep_new_password(request, form.save(commit=False))
        messages.success(request, "Your password is changed, and your other devices signed out.")
        return redirect("home")
    context = {"form": form, "is_private": is_private(request)}
    return render(request, "accounts/password.html", context)


def enter_demo(request: HttpRequest, token: str) -> HttpResponse:
    link = _usable(Link.Purpose.DEMO, token)
    if request.method != "POST":
        return render(request, "accounts/demo.html", {"link": link})
    if link.card:
        return take_card(request, link.card)
    assert link.chronicle
    login(request, link.user)
    return redirect(
        link.chronicle.scenes.filter(ended_at=None).order_by("id").first() or link.chronicle
    )
