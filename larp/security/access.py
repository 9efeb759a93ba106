"""Who is asking. Every view starts with one of these, which fetches and authorises."""

from hashlib import sha256
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils import timezone

from larp.models import Card, Member
from larp.security import rights
from larp.security.rights import Right

CARDS = "cards"
NO_CARD = (
    "This phone does not hold that character’s card. A card stops working when it is replaced, "
    "when its character retires, and when a guest is sent home."
)


def find_staff(request: HttpRequest, chronicle_id: int) -> Member | None:
    if not request.user.is_authenticated:
        return None
    for member in Member.objects.select_related("chronicle").filter(
        chronicle=chronicle_id, user=request.user.pk
    ):
        if rights.holds(member, Right.RUN):
            timezone.activate(member.chronicle.time_zone)
            return member
    return None


def as_staff(request: HttpRequest, chronicle_id: int) -> Member:
    member = find_staff(request, chronicle_id)
    if member is None:
        raise PermissionDenied("This is for the chronicle’s staff.")
    return member


def as_admin(request: HttpRequest, chronicle_id: int) -> Member:
    member = as_staff(request, chronicle_id)
    if not rights.holds(member, Right.ADMINISTER):
        raise PermissionDenied("This is for the chronicle’s admins.")
    return member


def as_operator(request: HttpRequest) -> None:
    if not request.user.is_superuser:
        raise PermissionDenied("This is for the installation’s operator.")


def as_admin_of_any(request: HttpRequest) -> list[Member]:
    roles = Right.ADMINISTER.value
    hers = Member.objects.filter(user=request.user.pk or 0, role__in=roles, removed=False)
    members = list(hers.select_related("chronicle").order_by("chronicle__name", "id"))
    if not members:
        raise PermissionDenied("This is for admins.")
    timezone.activate(members[0].chronicle.time_zone)
    return members


def _cards(request: HttpRequest, **which: object) -> QuerySet[Card]:
    return Card.objects.valid().filter(code__in=request.session.get(CARDS, []), **which)


def cards_in_session(request: HttpRequest) -> QuerySet[Card]:
    cards = _cards(request).order_by("character__name", "character")
    return cards.select_related("character__chronicle", "character__player")


def signed_in_as(request: HttpRequest) -> str:
    """Her account, or else a card that she holds. Empty for a stranger."""
    if request.user.is_authenticated:
        return f"account {request.user.pk}"
    card = cards_in_session(request).order_by("pk").first()
    return f"card {card.pk}" if card else ""


def device(request: HttpRequest) -> str:
    """A browser is known by its CSRF cookie. One that has none is given one."""
    get_token(request)
    return sha256(request.META["CSRF_COOKIE"].encode()).hexdigest()


def _card_for(request: HttpRequest, chronicle_id: int, character: UUID) -> QuerySet[Card]:
    return _cards(request, character__chronicle=chronicle_id, character__uuid=character)


def as_player(request: HttpRequest, chronicle_id: int, character: UUID) -> Card:
    cards = _card_for(request, chronicle_id, character)
    for card in cards.select_related("character__chronicle", "character__player"):
        timezone.activate(card.character.chronicle.time_zone)
        return card
    raise PermissionDenied(NO_CARD)


def player_ids(request: HttpRequest, chronicle_id: int, character: UUID) -> tuple[int, int]:
    """As `as_player`, but only the card's and the character's ids: every phone may ask at once."""
    for ids in _card_for(request, chronicle_id, character).values_list("pk", "character"):
        return ids
    raise PermissionDenied(NO_CARD)


def hold_card(request: HttpRequest, card: Card) -> None:
    """Cards sit beside any password sign-in, so one never signs a storyteller out."""
    codes = {*request.session.get(CARDS, []), card.code}
    request.session.cycle_key()
    request.session[CARDS] = sorted(codes)
