"""Signing a phone in by a code on the laptop, so that no password crosses the Wi-Fi."""

from uuid import UUID

from django import forms
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from larp.models import Link, Member
from larp.security import access, phone_codes, throttle
from larp.views.htmx import is_htmx
from larp.views.origins import reachable_origin
from larp.views.pages import staff_page


@login_required
def show_code(request: HttpRequest, chronicle_id: int, uuid: UUID | None = None) -> HttpResponse:
    maker = whose = (access.as_admin if uuid else access.as_staff)(request, chronicle_id)
    if uuid:
        whose = get_object_or_404(Member.objects.staff(), chronicle=chronicle_id, uuid=uuid)
    if not phone_codes.may_make(maker, whose):
        return staff_page(request, maker, "accounts/phone_not_yours.html", whose=whose)
    if request.method == "POST":
        (phone_codes.cancel if "cancel" in request.POST else phone_codes.make)(maker, whose)
        return redirect(request.path)
    # The outcome of a code is news only on the page that was showing it.
    code = phone_codes.latest(maker, whose)
    if code and not is_htmx(request) and (code.spent_by or code.has_expired):
        code = None
    context = {"whose": whose, "code": code, "origin": reachable_origin(request)}
    return staff_page(request, maker, "accounts/phone_code.html", **context)


# The first press signs her in, which outdates the CSRF token that a repeat carries.
@csrf_exempt
def use_code(request: HttpRequest, token: str) -> HttpResponse:
    try:
        throttle.check(request, "phone")
    except forms.ValidationError as error:
        return render(request, "accounts/phone_gone.html", {"wait": error.message}, status=429)
    codes = Link.spent_or_not.filter(purpose=Link.Purpose.PHONE, token=token)
    if request.method != "POST":
        return _answer(request, codes.first())
    with transaction.atomic():
        return _answer(request, codes.select_for_update().first())


def _answer(request: HttpRequest, code: Link | None) -> HttpResponse:
    if code is None:
        throttle.count_wrong_guess(request, "phone")
    elif code.spent_by == request.user:
        return redirect(code.chronicle or "home")
    elif _still_works(code):
        if not code.spent_by:
            return csrf_protect(_offer)(request, code)
        # A browser drops the reply to its first press.
        if request.method == "POST" and code.spent_on == access.device(request):
            return _sign_in(request, code)
    return render(request, "accounts/phone_gone.html", {"wait": ""}, status=404)


def _still_works(code: Link) -> bool:
    maker, member = code.maker, code.member
    return bool(maker and member and not code.has_expired and phone_codes.may_make(maker, member))


def _offer(request: HttpRequest, code: Link) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/phone.html", {"code": code})
    assert code.user
    if code.maker != code.member:
        # This ends her other sign-ins, so that no admin can share her account unnoticed.
        code.user.set_unusable_password()
        code.user.save(update_fields=["password"])
    # If that revoked the code, this stores it again as spent, to know a repeat by.
    code.spend(code.user, access.device(request))
    return _sign_in(request, code)


def _sign_in(request: HttpRequest, code: Link) -> HttpResponse:
    login(request, code.user)
    return redirect(code.chronicle or "home")
