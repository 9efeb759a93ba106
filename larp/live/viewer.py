"""One open stream. However slowly she reads, nobody waits for her, and little is kept for her."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from larp.live.feed import Watch

Message = Mapping[str, Any]
Send = Callable[[Message], Awaitable[None]]

# Any further behind, she is cut off. On reconnecting she gets the whole page.
LONGEST_BACKLOG = 64


class Viewer:
    def __init__(self, watch: Watch, drawn: str, send: Send) -> None:
        """`drawn` is the digest of what her page shows, if she knows it."""
        self.watch, self.drawn, self._send = watch, drawn, send
        self._backlog = deque[bytes]()
        self._stirred = asyncio.Event()
        self._ended = False

    def push(self, event: bytes) -> None:
        if len(self._backlog) == LONGEST_BACKLOG:
            self._backlog.clear()
            self.end()
        elif not self._ended:
            self._backlog.append(event)
            self._stirred.set()

    def end(self) -> None:
        self._ended = True
        self._stirred.set()

    async def stream(self) -> None:
        while self._backlog or not self._ended:
            await self._stirred.wait()
            self._stirred.clear()
            while self._backlog:
                event = self._backlog.popleft()
                await self._send({"type": "http.response.body", "body": event, "more_body": True})
        await self._send({"type": "http.response.body"})
