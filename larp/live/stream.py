"""Server-sent events.

A Django view authorises, and returns at once. This wrapper then holds the connection, so that an
open stream costs no thread and no database connection.
"""

import asyncio
from collections.abc import Awaitable, Callable
from hashlib import blake2b
from typing import Any, NamedTuple

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse

from larp.live.feed import Watch
from larp.live.hub import hub
from larp.live.viewer import Message, Send, Viewer
from larp.models.member import SIGN_OUTS_LAST

Receive = Callable[[], Awaitable[Message]]
Application = Callable[[dict[str, Any], Receive, Send], Awaitable[None]]

GRANTED = "scarbook.granted"
# Less than a sign-out is remembered for.
GRANTS_LAST = SIGN_OUTS_LAST / 2
DECIDING_HEADERS = (b"cookie", b"host", b"x-forwarded-proto")


class Grant(NamedTuple):
    """What a view answered. One who reconnects skips the view, since the feed checks her again."""

    watch: Watch
    headers: list[tuple[bytes, bytes]]


def open_stream(request: HttpRequest, watch: Watch) -> HttpResponse:
    request.META.get("asgi.scope", {}).get(GRANTED, []).append(watch)
    # The second header stops nginx from holding events back.
    return HttpResponse(content_type="text/event-stream", headers={"X-Accel-Buffering": "no"})


def with_streams(django: Application) -> Application:
    async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if not (scope["method"] == "GET" and scope["path"].endswith("/stream/")):
            return await django(scope, receive, send)
        grant = cache.get(asker := _asker(scope))
        if grant is None and (grant := await _ask(django, scope, receive, send)):
            # A cookie is set once.
            lasting = [each for each in grant.headers if each[0].lower() != b"set-cookie"]
            cache.set(asker, grant._replace(headers=lasting), GRANTS_LAST.total_seconds())
        if grant and hub.is_full_for(grant.watch):
            await send({"type": "http.response.start", "status": 429})
            await send({"type": "http.response.body", "body": b"Too many live pages are open."})
        elif grant:
            await send({"type": "http.response.start", "status": 200, "headers": grant.headers})
            drawn = dict(scope["headers"]).get(b"scarbook-drawn", b"").decode("latin-1")
            await _stream(viewer := Viewer(grant.watch, drawn, send, hub.couriers), receive)
            if viewer.barred:
                cache.delete(asker)
        return None

    return application


def _asker(scope: dict[str, Any]) -> str:
    said = [each for each in scope["headers"] if each[0] in DECIDING_HEADERS]
    return f"stream/{blake2b(repr((scope['path'], said)).encode()).hexdigest()}"


async def _ask(
    django: Application, scope: dict[str, Any], receive: Receive, send: Send
) -> Grant | None:
    """If the view grants nothing, its own answer has been sent."""
    granted: list[Watch] = []
    held: list[Message] = []

    async def hold_or_send(message: Message) -> None:
        if granted:
            held.append(message)
        else:
            await send(message)

    await django({**scope, GRANTED: granted}, receive, hold_or_send)
    if not held:
        return None
    headers = [each for each in held[0]["headers"] if each[0].lower() != b"content-length"]
    return Grant(granted[0], headers)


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
