"""What the views of a chronicle's pages share."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from larp.models import Member
from larp.play.envelope import Envelope
from larp.play.write import Deed, write
from rules import Refusal


def staff_page(request: HttpRequest, member: Member, template: str, **context: Any) -> HttpResponse:
    return render(request, template, {"member": member, "chronicle": member.chronicle, **context})


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def write_and_tell(request: HttpRequest, member: Member, deed: Deed, done: str) -> None:
    """For a lone button, which has no form to carry an error."""
    try:
        write(Envelope(member.chronicle_id, member.pk), deed)
    except Refusal as refusal:
        messages.error(request, refusal.reason)
    else:
        messages.success(request, done)
