import time
from collections.abc import Callable

from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.middleware import SessionMiddleware
from django.core.cache import cache
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse

from larp.security.sign_ins import viewer_of

Respond = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
DAY = 24 * 60 * 60
RENEWALS_PAUSED = "renewals-paused"
PAUSE_SECONDS = 60


def private_pages(get_response: Respond) -> Respond:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        # Back must not bring up old wounds, or a form whose key has been spent.
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware


class RenewingSessionMiddleware(SessionMiddleware):
    """A sign-in lasts a year from its last use. Saving it once a day is enough for that."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session, today = request.session, int(time.time() // DAY)
        must_save = session.modified
        # After a failure, reading the session may be just what failed.
        in_use = session.accessed and response.status_code < 500 and session.keys()
        if in_use and session.get("renewed") != today and not cache.get(RENEWALS_PAUSED):
            session["renewed"] = today
        try:
            return super().process_response(request, response)
        except (OperationalError, SessionInterrupted):
            if must_save:
                raise
            # A renewal can wait, and each try at a locked database would hold up a page.
            cache.set(RENEWALS_PAUSED, True, PAUSE_SECONDS)
            return response


def name_viewers(get_response: Respond) -> Respond:
    """For the service worker, which drops what it has kept when the name changes."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.is_secure() and request.method == "GET" and response.status_code < 500:
            response["Scarbook-Viewer"] = viewer_of(request.session)
        return response

    return middleware
