"""Django sees a request only once all of it has arrived.

So a phone that loses its signal halfway holds no thread, and half a command is never applied.
"""

import re
from io import BytesIO
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.contrib import messages
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from larp.exchange.found import LARGEST_FILE, MEGABYTE
from larp.forms.chronicle_import import USE_THE_SHELL
from larp.live.stream import Application, Receive
from larp.live.viewer import Send

BODY = "scarbook.body"
LARGEST_UPLOAD = LARGEST_FILE + MEGABYTE
LARGEST_FORM = 2 * MEGABYTE
# The pages that take a file, each with what to do about one that is too large.
UPLOADS = {
    re.compile("/chronicles/import/"): USE_THE_SHELL,
    re.compile(r"/chronicles/\d+/characters/import/"): "Send it in parts, or without pictures.",
    re.compile(r"/chronicles/\d+/export/grapevine/"): "Save fewer characters in it.",
    re.compile(r"/chronicles/\d+/(foes|visitors)/"): "Is it the right file?",
}


def with_whole_bodies(inner: Application) -> Application:
    async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        body, more = bytearray(), True
        size = int(dict(scope["headers"]).get(b"content-length", 0))
        advice = next((told for page, told in UPLOADS.items() if page.fullmatch(scope["path"])), "")
        limit = LARGEST_UPLOAD if advice else LARGEST_FORM
        # A browser shows no reply until it has sent its file, so that is read and thrown away.
        while more and (size <= limit or advice):
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            if size <= limit:
                body += message.get("body", b"")
            size, more = max(size, len(body)), message.get("more_body", False)

        if size <= limit:
            await inner({**scope, BODY: bytes(body)}, receive, send)
        elif advice:
            await _reply(send, _back_to_the_form(scope["path"], advice))
        else:
            told = f"That is too large. Scarbook takes forms of up to {limit // MEGABYTE} MB."
            await _reply(send, HttpResponse(told, "text/plain", 413))

    return application


def _back_to_the_form(path: str, advice: str) -> HttpResponse:
    response, notices = HttpResponseRedirect(path, status=303), CookieStorage(HttpRequest())
    told = f"That file is over the limit of {LARGEST_FILE // MEGABYTE} MB. {advice}"
    notices.add(messages.ERROR, told)
    notices.update(response)
    return response


async def _reply(send: Send, response: HttpResponse) -> None:
    cookies = (("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values())
    headers = [(name.encode(), value.encode()) for name, value in (*response.items(), *cookies)]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})


def reading_whole_bodies(django: WSGIApplication) -> WSGIApplication:
    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Any:
        return django(
            {**environ, "wsgi.input": BytesIO(environ["asgi.scope"][BODY])}, start_response
        )

    return application
