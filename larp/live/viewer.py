"""One open stream. However slowly she reads, nobody waits for her, and little is kept for her."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine, Mapping
from typing import Any

from larp.live.feed import Watch

Message = Mapping[str, Any]
Send = Callable[[Message], Coroutine[Any, Any, None]]

# Any further behind, she is cut off. On reconnecting she gets the whole page.
LONGEST_BACKLOG = 64


class Viewer:
    def __init__(self, watch: Watch, drawn: str, send: Send) -> None:
        """`drawn` is the digest of what her page shows, if she knows it."""
        self.watch, self.drawn, self._send = watch, drawn, send
        self._backlog = deque[Message]()
        self._stirred = asyncio.Event()
        self._ended = False

    def push(self, event: bytes) -> None:
        message = {"type": "http.response.body", "body": event, "more_body": True}
        if self._ended or (not self._backlog and _without_waiting(self._send(message))):
            return
        self._backlog.append(message)
        self._stirred.set()
        if len(self._backlog) > LONGEST_BACKLOG:
            self._backlog.clear()
            self.end()

    def end(self) -> None:
        self._ended = True
        self._stirred.set()

    async def stream(self) -> None:
        """Sends whatever had to wait, until the end."""
        while self._backlog or not self._ended:
            if self._backlog:
                await self._send(self._backlog[0])
                if self._backlog:
                    self._backlog.popleft()
            else:
                self._stirred.clear()
                await self._stirred.wait()
        await self._send({"type": "http.response.body"})


def _without_waiting(sending: Coroutine[Any, Any, None]) -> bool:
    """Waking a task for each viewer would cost a third as much again as sending to her.

    uvicorn waits only when her buffers are full, and then before it has written anything.
    """
    try:
        sending.send(None)
    except StopIteration:
        return True
    sending.close()
    return False
