"""The ways around: the tabs of a chronicle's staff, and a player's way back to her sheet."""

from typing import NamedTuple

from django import template
from django.http import HttpRequest
from django.urls import reverse

from larp.models import Character, Member
from larp.security import access

register = template.Library()


class Link(NamedTuple):
    label: str
    address: str
    # The value of `aria-current`: "page" on that page, "true" on one beneath it.
    current: str


def _tabs(member: Member) -> dict[str, dict[str, str]]:
    """Each tab's pages, by route. The tab itself opens the first."""
    words = member.chronicle.words
    for_admins = {"house_rules": "House rules", "members": "Members"} if member.is_admin else {}
    log = f"{words.scar.capitalize()} log"
    return {
        "Tonight": {"chronicle": "Scenes", "visitors": "Visitors", "downtime": "Downtime"},
        "Roster": {
            "roster": "Characters",
            "foes": "Foes",
            "cards": "Player cards",
            "check_in": "Check-in",
        },
        log: {"scar_log": log, "report": "Report"},
        "Journal": {"journal": "Journal"},
        "Set-up": {
            "presets": words.presets,
            **for_admins,
            "exports": "Export and print",
            "phone_code": "Your phone",
        },
    }


@register.inclusion_tag("parts/tabs.html")
def staff_tabs(request: HttpRequest, member: Member) -> dict[str, list[Link]]:
    tabs = _tabs(member)
    addresses = {
        route: reverse(route, args=[] if route == "check_in" else [member.chronicle_id])
        for pages in tabs.values()
        for route in pages
    }
    # Every address is beneath the chronicle's own, so the longest match is the nearest.
    above = (route for route, address in addresses.items() if request.path.startswith(address))
    here = max(above, key=lambda route: len(addresses[route]))

    def link(label: str, route: str, *, current: bool) -> Link:
        exactly = addresses[route] == request.path
        return Link(label, addresses[route], ("page" if exactly else "true") if current else "")

    beside = next(pages for pages in tabs.values() if here in pages)
    has_row = len(beside) > 1 and addresses[here] == request.path
    return {
        "tabs": [link(tab, next(iter(each)), current=here in each) for tab, each in tabs.items()],
        "pages": [link(beside[each], each, current=each == here) for each in beside if has_row],
    }


@register.simple_tag
def own_characters(request: HttpRequest) -> list[Character]:
    return [card.character for card in access.cards_in_session(request)]
