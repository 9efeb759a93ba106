"""The one endpoint for commands. GET shows a command's form; POST sends it."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from larp.models import Member, Role
from larp.play.transaction.execute import first_receipt
from larp.play.transaction.receipt import Receipt
from larp.security import access
from larp.security.rights import Forbidden
from larp.taps.form import TapForm
from larp.taps.registry import TAPS, TapType, type_of
from larp.taps.submission import EnvelopeForm, Submission
from larp.views.htmx import is_htmx
from rules import Refusal

REFUSED = 422


@require_http_methods(["GET", "POST"])
def send_command(request: HttpRequest, chronicle_id: int) -> HttpResponse:
    """A reply names the command's key only once its fate is settled. Until then a page resends."""
    data = _with_button(request.POST if request.method == "POST" else request.GET)
    envelope = EnvelopeForm(data)
    try:
        response = _respond(request, chronicle_id, envelope, data)
    except PermissionDenied as denial:
        response = _refusal(request, str(denial), 403)
        response["Scarbook-Trouble"] = "You are signed out."
        return response
    response["Scarbook-Key"] = envelope.cleaned_data.get("key", "")
    return response


def _respond(
    request: HttpRequest, chronicle_id: int, envelope: EnvelopeForm, data: QueryDict
) -> HttpResponse:
    if not envelope.is_valid():
        faults = "; ".join(f"{name}: {errors[0]}" for name, errors in envelope.errors.items())
        return _refusal(request, f"That command could not be read ({faults})", 400)
    member = sender(request, chronicle_id, envelope)
    given = envelope.cleaned_data
    if not is_htmx(request) and not member.is_staff:
        # With no script her page shows the round at which it loaded, though she taps now.
        given["round"] = None
    submission = Submission(
        member.chronicle, member, envelope.envelope(member), given["action"], given["target"]
    )

    try:
        tap = type_of(submission)
        if request.method == "POST" and not data.get("open"):
            return _apply(request, tap, tap.form(submission, data))
        if request.method == "POST" and not is_htmx(request):
            return redirect(f"{request.path}?{_for_address(data)}")
        # What one dialog left empty must not displace the next one's own defaults.
        carried = {name: value for name, value in data.items() if value}
        return _show(request, tap, tap.form(submission, None, initial=carried))
    except Refusal as refusal:
        # What it asks may no longer make sense, just because it has already been done.
        if request.method == "POST" and (first := first_receipt(submission.envelope)):
            return _acknowledge(request, submission, first)
        response = _refusal(
            request,
            refusal.reason,
            403 if isinstance(refusal, Forbidden) else REFUSED,
            back=_way_back(submission),
            subject=refusal.subject,
            topics=member.chronicle.topics_on(refusal.subject, submission.states_in_mind),
        )
        return _with_code(response, refusal)


def _with_button(data: QueryDict) -> QueryDict:
    """A button carries its command as a query string, which outranks the form around it.

    A radio button can carry several fields in the same way.
    """
    merged = data.copy()
    for name, values in QueryDict("&".join(data.getlist("do"))).lists():
        merged.setlist(name, values)
    merged.pop("do", None)
    return merged


def _for_address(data: QueryDict) -> str:
    kept = data.copy()
    for name in ("csrfmiddlewaretoken", "key", "open"):
        kept.pop(name, None)
    return kept.urlencode()


def sender(request: HttpRequest, chronicle_id: int, envelope: EnvelopeForm) -> Member:
    """One browser can hold a password and cards, so the envelope says which is speaking."""
    claimed, targets = envelope.cleaned_data["member"], envelope.cleaned_data["target"]
    staff = access.find_staff(request, chronicle_id)
    if staff and claimed in (None, staff.uuid):
        return staff
    if not access.cards_in_session(request).exists():
        raise PermissionDenied("You are signed out, so nothing was saved. Sign in again.")
    if len(targets) != 1:
        raise PermissionDenied("A player acts for one character: the one on the card.")
    character = access.as_player(request, chronicle_id, targets[0]).character
    assert character.player, "using a card gives the character a player"
    # A nameless player who has since been named is still the holder of the card.
    nameless = character.chronicle.members.filter(name="", role=Role.PLAYER, uuid=claimed)
    if claimed not in (None, character.player.uuid) and not nameless.exists():
        raise PermissionDenied("That was entered by someone else, who is signed out.")
    character.player.chronicle = character.chronicle
    return character.player


def _apply(request: HttpRequest, tap: TapType, form: TapForm) -> HttpResponse:
    submission = form.submission
    if not form.is_valid():
        receipt = first_receipt(submission.envelope)
    else:
        operation = form.operation()
        receipt = form.attempt(submission.envelope, operation) if operation else None
    return _acknowledge(request, submission, receipt) if receipt else _show(request, tap, form)


def _show(request: HttpRequest, tap: TapType, form: TapForm) -> HttpResponse:
    dialog, refusal = tap.dialog(form), form.refusal
    if refusal and (isinstance(refusal, Forbidden) or not dialog.offers_a_way_on()):
        raise refusal
    if is_htmx(request):
        context = dialog.context("in_dialog")
    else:
        context = dialog.context("in_page", _way_back(form.submission))
    response = render(request, dialog.template, context, status=REFUSED if form.errors else 200)
    return _with_code(response, refusal)


def _with_code(response: HttpResponse, refusal: Refusal | None) -> HttpResponse:
    if refusal:
        response["Scarbook-Refusal"] = refusal.code
    return response


def _acknowledge(request: HttpRequest, submission: Submission, receipt: Receipt) -> HttpResponse:
    """The reply only acknowledges. The change itself arrives on the stream."""
    words = submission.chronicle.words
    said = f"Sent to a {words.storyteller}." if receipt.waits else "Saved."
    if receipt.waits and (tap := TAPS.get(submission.action)) and tap.waits:
        said = tap.waits
    elif receipt.waits and submission.member.is_staff:
        said = f"That {words.round or 'scene'} had ended. It waits under “Needs an answer”."
    elif receipt.already_done:
        said = receipt.already_done
    elif receipt.entry and receipt.entry.echo:
        said = "Saved. Someone else has just entered a hit like it: undo one if they are the same."
    if is_htmx(request):
        headers = {"Scarbook-Saved": "unneeded" if receipt.already_done else "yes"}
        if receipt.spent_key:
            headers["Scarbook-Streamed"] = "yes"
        return HttpResponse(said, "text/plain; charset=utf-8", headers=headers)
    if receipt.repeat:
        # With no script, the same tap made again after Back looks just like a double press.
        said = "That had been sent already, so it counts once. For another, press it again."
    messages.success(request, said)
    return redirect(_way_back(submission))


def _refusal(request: HttpRequest, reason: str, status: int, **context: object) -> HttpResponse:
    template = "commands/refusal.html" if is_htmx(request) else "commands/refusal_page.html"
    return render(request, template, {"reason": reason, "back": "/", **context}, status=status)


def _way_back(submission: Submission) -> str:
    chronicle, targets = submission.chronicle, submission.target_ids
    if not submission.member.is_staff:
        return reverse("sheet", args=[chronicle.pk, targets[0]])
    if submission.scene:
        return submission.scene.get_absolute_url()
    if targets:
        return reverse("character", args=[chronicle.pk, targets[0]])
    return chronicle.get_absolute_url()
