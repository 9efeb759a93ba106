"""Server-sent events.

A Django view authorises, and returns at once. This wrapper then holds the connection, so that an
open stream costs no thread and no database connection.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from django.http import HttpRequest, HttpResponse

from larp.live.feed import Watch
from larp.live.hub import BARRED, hub
from larp.live.viewer import Message, Send, Viewer

Receive = Callable[[], Awaitable[Message]]
Application = Callable[[dict[str, Any], Receive, Send], Awaitable[None]]

GRANTED = "scarbook.granted"
EVENT_STREAM = b"text/event-stream"


def open_stream(request: HttpRequest, watch: Watch) -> HttpResponse:
    request.META.get("asgi.scope", {}).get(GRANTED, []).append(watch)
    # The second header stops nginx from holding events back.
    return HttpResponse(content_type="text/event-stream", headers={"X-Accel-Buffering": "no"})


def with_streams(django: Application) -> Application:
    async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if not (scope["method"] == "GET" and scope["path"].endswith("/stream/")):
            return await django(scope, receive, send)
        granted: list[Watch] = []
        reply: list[Message] = []

        async def collect(message: Message) -> None:
            reply.append(message)

        await django({**scope, GRANTED: granted}, receive, collect)
        if not reply:
            # She gave up while waiting for her chronicle's lane.
            return None
        status, asked = reply[0]["status"], dict(scope["headers"])
        if status == 403 and EVENT_STREAM in asked.get(b"accept", b""):
            # A page believes only an event, since a Wi-Fi portal may answer 403 too.
            headers = [(b"content-type", EVENT_STREAM), (b"cache-control", b"no-store")]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            await send({"type": "http.response.body", "body": BARRED})
        # Middleware may have put an error in place of what the view granted.
        elif not granted or status != 200:
            for message in reply:
                await send(message)
        elif hub.is_full_for(granted[0]):
            await send({"type": "http.response.start", "status": 429})
            await send({"type": "http.response.body", "body": b"Too many live pages are open."})
        else:
            headers = [each for each in reply[0]["headers"] if each[0].lower() != b"content-length"]
            await send({**reply[0], "headers": headers})
            drawn = asked.get(b"scarbook-drawn", b"").decode("latin-1")
            await _stream(Viewer(granted[0], drawn, send, hub.send_queue), receive)
        return None

    return application


async def _stream(viewer: Viewer, receive: Receive) -> None:
    hub.join(viewer)
    gone = asyncio.create_task(disconnection(receive))
    gone.add_done_callback(lambda _: hub.leave(viewer))
    try:
        await viewer.stream()
    finally:
        gone.cancel()


async def disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
