"""What the views of a chronicle's pages share."""

from hashlib import blake2b
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from larp.models import Member
from larp.play.transaction.envelope import Envelope, new_key
from larp.play.transaction.execute import Operation, execute
from rules import Refusal


def staff_page(request: HttpRequest, member: Member, template: str, **context: Any) -> HttpResponse:
    return render(request, template, {"member": member, "chronicle": member.chronicle, **context})


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def is_open_form(request: HttpRequest) -> bool:
    """Whether an EditForm was sent. What it edits may have gone, but what was typed must not."""
    return "opened" in request.POST


def press_key(request: HttpRequest) -> str:
    """The same whenever one press arrives, and different for any other press.

    With no script to add a key, the form's CSRF token serves: it differs on every page drawn.
    """
    if not (request.POST.get("key") or request.POST.get("csrfmiddlewaretoken")):
        return new_key()
    sent = f"{request.get_full_path()} {request.POST.urlencode()}"
    return blake2b(sent.encode(), digest_size=16).hexdigest()


def write_and_tell(request: HttpRequest, member: Member, operation: Operation, done: str) -> None:
    """For a lone button, which has no form to carry an error."""
    try:
        execute(Envelope(member.chronicle_id, member.pk, press_key(request)), operation)
    except Refusal as refusal:
        messages.error(request, refusal.reason)
    else:
        messages.success(request, done)
