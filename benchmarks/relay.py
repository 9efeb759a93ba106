"""The baseline: the same uvicorn with no Django, no storage and no queues.

A GET of /N is viewer N's stream. A POST to /load gives her bytes, and any other POST sends them.
"""

import asyncio
import gc
from typing import Any

HEADERS = [(b"content-type", b"text/event-stream")]
streams: dict[int, Any] = {}
outgoing: list[tuple[Any, dict[str, Any]]] = []
gc.disable()


def _body(content: bytes) -> dict[str, Any]:
    return {"type": "http.response.body", "body": content, "more_body": True}


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    if scope["method"] == "GET":
        streams[int(scope["path"][1:])] = send
        await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
        await send(_body(b"data: <hx-partial>\n\n"))
        await asyncio.Future()
    if scope["path"] == "/load":
        loaded, more = b"", True
        while more:
            part = await receive()
            loaded, more = loaded + part["body"], part["more_body"]
        outgoing[:] = [(streams[n], _body(each)) for n, each in enumerate(loaded.split(b"\0"))]
    else:
        for to_viewer, message in outgoing:
            await to_viewer(message)
    await send(
        {"type": "http.response.start", "status": 200, "headers": [(b"content-length", b"0")]}
    )
    await send({"type": "http.response.body"})
