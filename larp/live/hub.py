"""The open streams of this process, and waking them. It lives on the event loop."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.db import connection
from django.dispatch import receiver

from larp.live.feed import Feed, Watch
from larp.models import Chronicle
from larp.play.draft import Draft
from larp.play.write import committed

logger = logging.getLogger(__name__)

# How soon another process's write is noticed. This process's own writes wake the hub at once.
POLL_SECONDS = 0.5
POLLS_TO_A_HEARTBEAT = 6
# It carries the server's time, since a phone's own clock may be wrong.
HEARTBEAT = b"event: beat\ndata: %d\n\n"
BARRED = b"event: barred\ndata:\n\n"
# A viewer who is this many messages behind is cut off. On reconnecting she gets the whole page.
LONGEST_BACKLOG = 64
# For one storyteller, or one card.
MOST_STREAMS_EACH = 60

T = TypeVar("T")


@dataclass(eq=False)
class Viewer:
    watch: Watch
    # None ends the stream.
    messages: asyncio.Queue[bytes | None] = field(default_factory=asyncio.Queue)
    caught_up: bool = False


@dataclass
class Room:
    feed: Feed
    viewers: set[Viewer] = field(default_factory=set)
    # The newest revision heard of, and this process's writes that the feed has yet to see.
    heard: int = 0
    drafts: list[Draft] = field(default_factory=list)
    stale: bool = False
    pump: asyncio.Task[None] | None = None


class Hub:
    def __init__(self) -> None:
        self._rooms: dict[int, Room] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._poller: asyncio.Task[None] | None = None
        # One thread and one database connection, however many are watching.
        self._reader = ThreadPoolExecutor(1, "scarbook-live")

    def is_full_for(self, watch: Watch) -> bool:
        room = self._rooms.get(watch.chronicle_id)
        hers = (each for each in room.viewers if each.watch.grant == watch.grant) if room else ()
        return sum(1 for _ in hers) >= MOST_STREAMS_EACH

    def join(self, watch: Watch) -> Viewer:
        self._loop = asyncio.get_running_loop()
        viewer = Viewer(watch)
        room = self._rooms.setdefault(watch.chronicle_id, Room(Feed(watch.chronicle_id)))
        room.viewers.add(viewer)
        self._wake(watch.chronicle_id, 0)
        if self._poller is None or self._poller.done():
            self._poller = asyncio.create_task(self._poll())
        return viewer

    def leave(self, viewer: Viewer) -> None:
        viewer.messages.put_nowait(None)
        if room := self._rooms.get(viewer.watch.chronicle_id):
            room.viewers.discard(viewer)
            if not room.viewers:
                del self._rooms[viewer.watch.chronicle_id]

    def end_streams(self) -> None:
        for viewer in [viewer for room in self._rooms.values() for viewer in room.viewers]:
            self.leave(viewer)

    def tell(self, draft: Draft) -> None:
        """The one method that other threads may call."""
        if self._loop and not self._loop.is_closed():
            chronicle = draft.chronicle
            self._loop.call_soon_threadsafe(self._wake, chronicle.pk, chronicle.revision, draft)

    def _wake(self, chronicle_id: int, revision: int, *drafts: Draft) -> None:
        if room := self._rooms.get(chronicle_id):
            room.stale, room.heard = True, max(room.heard, revision)
            room.drafts += drafts
            if room.pump is None or room.pump.done():
                room.pump = asyncio.create_task(self._pump(room))

    async def _pump(self, room: Room) -> None:
        while room.stale and room.viewers:
            room.stale = False
            viewers = list(room.viewers)
            watches = {viewer.watch for viewer in viewers}
            newcomers = {viewer.watch for viewer in viewers if not viewer.caught_up}
            drafts, room.drafts = room.drafts, []
            delivery = await self._read(room.feed.refresh, watches, newcomers, drafts, room.heard)
            if delivery is None:
                return
            for viewer in viewers:
                if viewer.watch in delivery.barred:
                    self._send(viewer, BARRED)
                    self.leave(viewer)
                    continue
                messages = delivery.changes if viewer.caught_up else delivery.whole
                self._send(viewer, messages[viewer.watch.page])
                viewer.caught_up = True

    async def _poll(self) -> None:
        polls = 0
        while self._rooms:
            await asyncio.sleep(POLL_SECONDS)
            revisions = await self._read(_revisions, list(self._rooms))
            if revisions is None:
                continue
            polls += 1
            for chronicle_id, room in list(self._rooms.items()):
                # A chronicle that is gone counts as changed, so that its viewers are turned out.
                revision = revisions.get(chronicle_id, room.feed.revision + 1)
                waiting = any(not viewer.caught_up for viewer in room.viewers)
                if revision > room.feed.revision or waiting:
                    self._wake(chronicle_id, revision)
                elif polls % POLLS_TO_A_HEARTBEAT == 0:
                    # Only a page that is known to be current is told that it is live.
                    for viewer in list(room.viewers):
                        self._send(viewer, HEARTBEAT % (time.time() * 1000))

    def _send(self, viewer: Viewer, message: bytes) -> None:
        if viewer.messages.qsize() >= LONGEST_BACKLOG:
            self.leave(viewer)
        elif message:
            viewer.messages.put_nowait(message)

    async def _read(self, read: Callable[..., T], *args: Any) -> T | None:
        def guarded() -> T | None:
            try:
                return read(*args)
            except Exception:
                logger.exception("Could not read for the live screens. Trying again.")
                connection.close()
                return None

        return await asyncio.get_running_loop().run_in_executor(self._reader, guarded)


def _revisions(chronicle_ids: list[int]) -> dict[int, int]:
    return dict(Chronicle.objects.filter(pk__in=chronicle_ids).values_list("pk", "revision"))


hub = Hub()


@receiver(committed)
def _wake_viewers(draft: Draft, **kwargs: Any) -> None:
    hub.tell(draft)
