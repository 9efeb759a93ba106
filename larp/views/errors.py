import sys

from django.contrib.sessions.exceptions import SessionInterrupted
from django.core.exceptions import DisallowedHost
from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import Resolver404
from django.views import defaults

from larp.views import database_trouble

BAD_REQUESTS: dict[type[Exception], dict[str, object]] = {
    DisallowedHost: {
        "heading": "Wrong address",
        "reason": "Scarbook does not answer to this host name. If you run the server, add the "
        "name to SCARBOOK_ALLOWED_HOSTS.",
        "no_way_home": True,
    },
    SessionInterrupted: {
        "heading": "Try again",
        "reason": "Your sign-in changed in another tab while this page was loading.",
    },
}
UNREADABLE = {"heading": "Not saved", "reason": "The request was too large or could not be read."}


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    page = render_to_string("400.html", BAD_REQUESTS.get(type(exception), UNREADABLE))
    return HttpResponse(page, status=400)


def not_found(request: HttpRequest, exception: Http404) -> HttpResponse:
    """Django's own message names a model or a URL pattern, which means nothing to a player."""
    reason = "" if isinstance(exception, Resolver404) else str(exception)
    context = {"reason": "" if "matches the given query" in reason else reason}
    return render(request, "404.html", context, status=404)


def server_error(request: HttpRequest) -> HttpResponse:
    """The database can also fail outside a view, where `DatabaseTrouble` is not asked."""
    if isinstance(error := sys.exception(), OperationalError):
        return database_trouble.explain(error)
    return defaults.server_error(request)
