"""The baseline: the same uvicorn with no Django, no storage and no queues.

A GET of /N is viewer N's stream. A POST to /greet gives the bytes that she gets on connecting,
one to /load gives her next, and any other POST sends those.
"""

import asyncio
import gc
from typing import Any

HEADERS = [(b"content-type", b"text/event-stream")]
streams: dict[int, Any] = {}
greetings: dict[int, bytes] = {}
outgoing: list[tuple[Any, dict[str, Any]]] = []
gc.disable()


def _body(content: bytes) -> dict[str, Any]:
    return {"type": "http.response.body", "body": content, "more_body": True}


async def _each(receive: Any) -> list[bytes]:
    parts = [await receive()]
    while parts[-1]["more_body"]:
        parts.append(await receive())
    return b"".join(part["body"] for part in parts).split(b"\0")


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    if scope["method"] == "GET":
        streams[number := int(scope["path"][1:])] = send
        await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
        await send(_body(greetings.get(number, b"data: <hx-partial>\n\n")))
        await asyncio.Future()
    if scope["path"] == "/greet":
        greetings.update(enumerate(await _each(receive)))
    elif scope["path"] == "/load":
        outgoing[:] = [(streams[n], _body(each)) for n, each in enumerate(await _each(receive))]
    else:
        for to_viewer, message in outgoing:
            await to_viewer(message)
    await send(
        {"type": "http.response.start", "status": 200, "headers": [(b"content-length", b"0")]}
    )
    await send({"type": "http.response.body"})
