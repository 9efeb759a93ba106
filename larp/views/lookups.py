"""What a page's scripts fetch for themselves. None of it changes anything."""

from django.core.exceptions import BadRequest, PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import get_conditional_response, set_response_etag
from django.views.decorators.http import require_safe

from larp.security.rights import Forbidden
from larp.taps.offline.dialog_set import OfflineDialogs
from larp.taps.submission import EnvelopeForm, Submission
from larp.views.commands import sender
from rules import Refusal


@require_safe
def offline_dialogs(request: HttpRequest, chronicle_id: int) -> HttpResponse:
    try:
        index, dialogs = OfflineDialogs(_asked(request, chronicle_id)).gather()
    except Refusal as refusal:
        raise (PermissionDenied if isinstance(refusal, Forbidden) else Http404)(refusal) from None
    response = render(
        request, "commands/offline_dialogs.html", {"index": index, "dialogs": dialogs}
    )
    # The tag is of the content alone, so it tells a player nothing of the hidden.
    set_response_etag(response)
    return get_conditional_response(request, response["ETag"], response=response) or response


def _asked(request: HttpRequest, chronicle_id: int) -> Submission:
    form = EnvelopeForm(request.GET)
    form.fields["action"].required = False
    if not form.is_valid():
        raise BadRequest(form.errors.as_text())
    member = sender(request, chronicle_id, form)
    return Submission(
        member.chronicle, member, form.envelope(member), "", form.cleaned_data["target"]
    )
