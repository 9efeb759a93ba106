"""Players' cards: printing, using and replacing them."""

from collections.abc import Iterable
from functools import partial
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from larp.forms.accounts import CardCodeForm
from larp.forms.cards import CardChoiceForm, in_order
from larp.live import tonight_guide
from larp.models import Card, Member
from larp.play.roster import character_edits
from larp.play.roster.cards import FIRST_PRINTING, note_printing
from larp.play.scenes import attendance
from larp.play.transaction.envelope import Envelope
from larp.play.transaction.execute import execute
from larp.security import access
from larp.server import addresses
from larp.views.origins import best_origin, is_from_this_machine, way_in
from larp.views.pages import posted, staff_page, write_and_tell

# A QR code takes several milliseconds to draw, so a large roster is printed in batches.
CARDS_AT_ONCE = 120


def take_card(request: HttpRequest, card: Card) -> HttpResponse:
    character = card.character
    if character.player_id is None:
        give_player = partial(character_edits.give_player, uuid=character.uuid)
        execute(Envelope(character.chronicle_id, None), give_player)
    if not character.retired:
        arrive = partial(attendance.check_in, uuid=character.uuid)
        execute(Envelope(character.chronicle_id, None), arrive)
    access.hold_card(request, card)
    return redirect(character.sheet_url)


def check_in(request: HttpRequest) -> HttpResponse:
    form = CardCodeForm(request, posted(request))
    if form.is_valid():
        return take_card(request, form.cleaned_data["code"])
    staff = Member.objects.staff().filter(user=request.user.pk or 0).select_related("chronicle")
    memberships = list(staff.order_by("id")) if request.user.is_authenticated else []
    context = {
        "form": form,
        "held": access.cards_in_session(request),
        "memberships": memberships,
        "runs_several": len(memberships) > 1,
    }
    return render(request, "cards/check_in.html", context | way_in(request))


@require_POST
def choose_address(request: HttpRequest) -> HttpResponse:
    if not is_from_this_machine(request):
        raise PermissionDenied("The address is chosen on the machine that runs Scarbook.")
    host = request.POST.get("host", "")
    if host in (each.host for each in addresses.on_networks()):
        addresses.choose(host)
    else:
        messages.error(request, "This machine no longer has that address.")
    return redirect("check_in")


def use_card(request: HttpRequest, code: str) -> HttpResponse:
    form = CardCodeForm(request, {"code": code})
    if not form.is_valid():
        raise Http404(form.errors["code"][0])
    card = form.cleaned_data["code"]
    if request.method == "POST":
        return take_card(request, card)
    return render(request, "cards/use.html", {"character": card.character})


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def print_cards(request: HttpRequest, chronicle_id: int, uuid: UUID | None = None) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    if request.method == "POST":
        # The page says so once the browser has printed it.
        execute(Envelope(chronicle_id, member.pk, FIRST_PRINTING), note_printing)
        return HttpResponse(status=204)
    cards = Card.objects.valid().filter(character__chronicle=chronicle_id)
    cards = cards if uuid else cards.filter(character__retired=False)
    cards = cards.select_related("character__player").defer("character__stored_state")
    choice = CardChoiceForm(request.GET)
    chosen: Iterable[Card]
    if uuid:
        chosen = cards.filter(character__uuid=uuid)
    elif ticked := choice.ticked():
        chosen = in_order(cards.filter(character__in=ticked))[:CARDS_AT_ONCE]
    else:
        chosen = Paginator(choice.among(cards), CARDS_AT_ONCE).get_page(request.GET.get("page"))
        if "all" not in request.GET:
            if "of" in request.GET:
                messages.error(request, "Tick the cards that you want first.")
            return staff_page(request, member, "cards/choose.html", page=chosen)
    return staff_page(
        request,
        member,
        "cards/print.html",
        cards=chosen,
        origin=best_origin(request),
        is_first_printing=tonight_guide.is_needed(member.chronicle),
    )


@require_POST
@login_required
def replace_card(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    get_object_or_404(member.chronicle.characters, uuid=uuid)
    done = "The old card no longer works, and phones that held it are signed out."
    write_and_tell(request, member, partial(character_edits.replace_card, uuid=uuid), done)
    return redirect("card", chronicle_id, uuid)
