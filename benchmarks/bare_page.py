"""The baseline for a tap: htmx alone, on a page that posts and swaps one element."""

from itertools import count
from pathlib import Path
from typing import Any

HTMX = Path(__file__).resolve().parent.parent / "static" / "vendor" / "htmx.min.js"
PAGE = b"""<!DOCTYPE html><meta name="viewport" content="width=device-width">
<script src="/htmx.js"></script>
<div id="levels">0</div><button hx-post="/" hx-target="#levels">Knife</button>"""
hits = count(1)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    if scope["method"] == "POST":
        kind, body = b"text/html", b"%d" % next(hits)
    elif scope["path"] == "/htmx.js":
        kind, body = b"text/javascript", HTMX.read_bytes()
    else:
        kind, body = b"text/html", PAGE
    headers = [(b"content-type", kind), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    await send({"type": "http.response.body", "body": body})
