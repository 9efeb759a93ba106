import logging
import time
from collections.abc import Callable

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from larp.security.sign_ins import viewer_of

logger = logging.getLogger(__name__)

Respond = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
DAY = 24 * 60 * 60


def private_pages(get_response: Respond) -> Respond:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        # Back must not bring up old wounds, or a form whose key has been spent.
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware


def renew_sign_ins(get_response: Respond) -> Respond:
    """A sign-in lasts a year from its last use. Saving it once a day is enough for that."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        session, today = request.session, int(time.time() // DAY)
        # After a failure, reading the session may be just what failed.
        in_use = session.accessed and response.status_code < 500 and session.keys()
        if in_use and session.get("renewed") != today:
            session["renewed"] = today
        return response

    return middleware


def name_viewers(get_response: Respond) -> Respond:
    """For the service worker, which drops what it has kept when the name changes."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.is_secure() and request.method == "GET" and response.status_code < 500:
            response["Scarbook-Viewer"] = viewer_of(request.session)
        return response

    return middleware


class DatabaseTrouble(MiddlewareMixin):
    """A full disk or a locked database. The transaction has rolled back, so say just that."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OperationalError):
            return None
        logger.error("The database failed: %s", error)
        said = str(error).lower()
        cause = "The database cannot be reached."
        if "lock" in said:
            cause = "The database is locked by another program."
        elif any(word in said for word in ("disk", "space", "readonly")):
            cause = "The server’s disk is full, or cannot be written to."
        # With no request in the context, nothing in the page can touch the database again.
        page = render_to_string("commands/refusal_page.html", {"reason": cause, "back": "/"})
        return HttpResponse(page, status=503, headers={"Scarbook-Trouble": cause.replace("’", "'")})
