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


class SendQueue:
    """One task sends to everyone in turn, since waking a task for each costs half as much again."""

    def __init__(self) -> None:
        self._queue = deque[Viewer]()
        self._tasks: set[asyncio.Task[None]] = set()

    def add(self, viewer: "Viewer") -> None:
        if not self._queue:
            self._start()
        self._queue.append(viewer)

    def _start(self) -> None:
        self._tasks.add(task := asyncio.create_task(self._deliver()))
        task.add_done_callback(self._tasks.discard)

    async def _deliver(self) -> None:
        if self._queue:
            # It takes over the queue if a slow reader keeps this one waiting.
            self._start()
        while self._queue:
            await self._queue.popleft().catch_up()


class Viewer:
    def __init__(self, watch: Watch, drawn: str, send: Send, send_queue: SendQueue) -> None:
        """`drawn` is the digest of what her page shows, if she knows it."""
        self.watch, self.drawn, self._send, self._send_queue = watch, drawn, send, send_queue
        self._backlog: list[bytes] = []
        self._queued = self._ending = False
        self._ended = asyncio.Event()

    def push(self, event: bytes) -> None:
        if len(self._backlog) == LONGEST_BACKLOG:
            self._backlog.clear()
            self._ending = True
        elif not self._ending:
            self._backlog.append(event)
            self._enqueue()

    def end(self) -> None:
        self._ending = True
        self._enqueue()

    def _enqueue(self) -> None:
        if not self._queued:
            self._queued = True
            self._send_queue.add(self)

    async def catch_up(self) -> None:
        try:
            while self._backlog:
                event = self._backlog.pop(0)
                await self._send({"type": "http.response.body", "body": event, "more_body": True})
        except OSError:
            # How an ASGI server may say that she has gone.
            self._ending = True
        self._queued = False
        if self._ending:
            self._ended.set()

    async def stream(self) -> None:
        await self._ended.wait()
        await self._send({"type": "http.response.body"})
