"""Django sees a request only once all of it has arrived.

So a phone that loses its signal halfway holds no thread, and half a command is never applied.
"""

from io import BytesIO
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from larp.live.stream import Application, Receive
from larp.live.viewer import Send

BODY = "scarbook.body"
LARGEST_UPLOAD = 21 * 1024 * 1024
LARGEST_FORM = 2 * 1024 * 1024
TOO_LARGE = b"That is too large. Scarbook takes files of up to 20 MB, and forms of up to 2 MB."


def with_whole_bodies(inner: Application) -> Application:
    async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        body, more = bytearray(), True
        declared = int(dict(scope["headers"]).get(b"content-length", 0))
        limit = LARGEST_UPLOAD if scope["path"].endswith("/import/") else LARGEST_FORM
        while more:
            if max(declared, len(body)) > limit:
                headers = [(b"content-type", b"text/plain")]
                await send({"type": "http.response.start", "status": 413, "headers": headers})
                await send({"type": "http.response.body", "body": TOO_LARGE})
                return
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body += message.get("body", b"")
            more = message.get("more_body", False)

        await inner({**scope, BODY: bytes(body)}, receive, send)

    return application


def reading_whole_bodies(django: WSGIApplication) -> WSGIApplication:
    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Any:
        return django(
            {**environ, "wsgi.input": BytesIO(environ["asgi.scope"][BODY])}, start_response
        )

    return application
