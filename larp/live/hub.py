"""The open streams of this process, and waking them. It lives on the event loop."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.db import OperationalError, connection
from django.dispatch import receiver

from larp.live import notices
from larp.live.feed import Delivery, Feed, Page, Watch
from larp.live.messages import Digests
from larp.live.serialized_change import SerializedChange
from larp.live.viewer import SendQueue, Viewer
from larp.models import Chronicle
from larp.play.transaction.committed_change import CommittedChange, committed

logger = logging.getLogger(__name__)

# Polling finds the writes that nothing announced: the shell's, or those of a lost notice.
POLL_SECONDS = 0.5
POLLS_TO_A_HEARTBEAT = 6
# While viewers keep arriving, each read waits this long, so that it serves many of them.
CROWD_SECONDS = 0.1
# It carries the server's time, since a phone's own clock may be wrong, and her page's digest.
HEARTBEAT = b"event: beat\ndata: %d %b\n\n"
BARRED = b"event: barred\ndata:\n\n"
# For one storyteller, or one card.
MOST_STREAMS_EACH = 60
# Each keeps a database connection. A chronicle uses one at a time, so it cannot hold up the rest.
READERS = 3

T = TypeVar("T")


@dataclass
class Room:
    feed: Feed
    viewers: dict[Watch, set[Viewer]] = field(default_factory=dict)
    # How many of them each storyteller or card has.
    streams: Counter[tuple[int | None, int | None]] = field(default_factory=Counter)
    # Those who have yet to be sent their whole page.
    newcomers: set[Viewer] = field(default_factory=set)
    # The newest revision heard of, and the writes that the feed has yet to see.
    newest: int = 0
    writes: list[CommittedChange | SerializedChange] = field(default_factory=list)
    # Whether the last read failed as a whole, and the pages that failed by themselves.
    failing: bool = False
    failed: set[Page] = field(default_factory=set)
    # The database has gone back, or been away, so it may not hold what the pages show.
    needs_full_read: bool = False
    digests: Digests[Page] = field(default_factory=lambda: Digests({}))
    pump: asyncio.Task[None] | None = None

    def everyone(self) -> set[Viewer]:
        return {viewer for viewers in self.viewers.values() for viewer in viewers}

    def heartbeat(self, page: Page) -> bytes:
        return HEARTBEAT % (time.time() * 1000, self.digests.of(page).encode())

    @property
    def is_behind(self) -> bool:
        return bool(self.newcomers) or self.needs_full_read or self.newest > self.feed.revision


class Hub:
    def __init__(self) -> None:
        self.send_queue = SendQueue()
        self._rooms: dict[int, Room] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._poller: asyncio.Task[None] | None = None
        self._readers = ThreadPoolExecutor(READERS, "scarbook-live")

    def is_full_for(self, watch: Watch) -> bool:
        room = self._rooms.get(watch.chronicle_id)
        return room is not None and room.streams[watch.grant] >= MOST_STREAMS_EACH

    def join(self, viewer: Viewer) -> None:
        self._loop, watch = asyncio.get_running_loop(), viewer.watch
        if (room := self._rooms.get(watch.chronicle_id)) is None:
            room = self._rooms[watch.chronicle_id] = Room(Feed(watch.chronicle_id))
        room.viewers.setdefault(watch, set()).add(viewer)
        room.streams[watch.grant] += 1
        room.newcomers.add(viewer)
        self._wake(watch.chronicle_id, 0)
        if self._poller is None or self._poller.done():
            self._poller = asyncio.create_task(self._poll())

    def leave(self, viewer: Viewer) -> None:
        viewer.end()
        watch = viewer.watch
        if (room := self._rooms.get(watch.chronicle_id)) and viewer in room.viewers.get(watch, ()):
            room.newcomers.discard(viewer)
            room.viewers[watch].remove(viewer)
            room.streams[watch.grant] -= 1
            if not room.viewers[watch]:
                del room.viewers[watch]
            if not room.viewers:
                del self._rooms[watch.chronicle_id]

    def end_streams(self) -> None:
        for room in list(self._rooms.values()):
            for viewer in room.everyone():
                self.leave(viewer)

    def notify(
        self, chronicle_id: int, revision: int, *writes: CommittedChange | SerializedChange
    ) -> None:
        """The one method that other threads may call."""
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._wake, chronicle_id, revision, *writes)

    def _wake(
        self, chronicle_id: int, revision: int, *writes: CommittedChange | SerializedChange
    ) -> None:
        if room := self._rooms.get(chronicle_id):
            room.newest = max(room.newest, revision)
            room.writes += [change for change in writes if revision > room.feed.revision]
            if room.pump is None or room.pump.done():
                room.pump = asyncio.create_task(self._pump(room))

    async def _pump(self, room: Room) -> None:
        while room.viewers and room.is_behind:
            newcomers, newest = set(room.newcomers), room.newest
            writes, room.writes = room.writes, []
            afresh, room.needs_full_read = room.needs_full_read, False
            watches, new = list(room.viewers), {viewer.watch for viewer in newcomers}
            delivery = await self._read(room.feed.refresh, watches, new, writes, newest, afresh)
            room.failing = delivery is None
            if delivery is None:
                room.needs_full_read = True
                return
            room.failed = delivery.failed
            self._deliver(room, delivery, newcomers)
            if room.newest == newest:
                # A notice can name a revision that the database has since lost, to a failover.
                room.newest = room.feed.revision
                if room.newcomers:
                    await asyncio.sleep(CROWD_SECONDS)

    def _deliver(self, room: Room, delivery: Delivery, newcomers: set[Viewer]) -> None:
        room.digests = Digests(delivery.drawn)
        for watch in delivery.barred:
            for viewer in list(room.viewers.get(watch, ())):
                viewer.push(BARRED)
                self.leave(viewer)
        for watch, viewers in room.viewers.items():
            if message := delivery.message(watch):
                for viewer in viewers:
                    if viewer not in room.newcomers:
                        viewer.push(message)
        for viewer in newcomers & room.newcomers:
            if whole := delivery.whole.get(page := viewer.watch.page):
                has_it = viewer.drawn and viewer.drawn == room.digests.of(page)
                viewer.push(room.heartbeat(page) if has_it else whole)
        room.newcomers -= newcomers

    async def _poll(self) -> None:
        polls = 0
        while self._rooms:
            await asyncio.sleep(POLL_SECONDS)
            asked = dict(self._rooms)
            # Taken first, so that a write that lands during the read cannot look like a step back.
            shown = {chronicle_id: room.feed.revision for chronicle_id, room in asked.items()}
            revisions = await self._read(_revisions, list(asked))
            if revisions is None:
                for room in asked.values():
                    room.needs_full_read = True
                continue
            polls += 1
            for chronicle_id, room in asked.items():
                # A chronicle that is gone counts as gone back, so that its viewers are turned out.
                revision = revisions.get(chronicle_id, -1)
                room.needs_full_read |= revision < shown[chronicle_id]
                if revision > room.feed.revision or room.is_behind:
                    self._wake(chronicle_id, revision)
                if polls % POLLS_TO_A_HEARTBEAT == 0:
                    self._beat(room)

    def _beat(self, room: Room) -> None:
        """Only a page that is known to be current is told that it is live."""
        if not (room.failing or room.needs_full_read):
            for viewer in room.everyone() - room.newcomers:
                if viewer.watch.page not in room.failed:
                    viewer.push(room.heartbeat(viewer.watch.page))

    async def _read(self, read: Callable[..., T], *args: Any) -> T | None:
        def guarded() -> T | None:
            try:
                return read(*args)
            except Exception as error:
                unforeseen = not isinstance(error, OperationalError)
                logger.error("Could not read for live screens: %s", error, exc_info=unforeseen)
                connection.close()
                return None

        return await asyncio.get_running_loop().run_in_executor(self._readers, guarded)


def _revisions(chronicle_ids: list[int]) -> dict[int, int]:
    return dict(Chronicle.objects.filter(pk__in=chronicle_ids).values_list("pk", "revision"))


hub = Hub()


@receiver(committed)
def _wake_viewers(change: CommittedChange, **kwargs: Any) -> None:
    hub.notify(change.chronicle.pk, change.chronicle.revision, change)
    notices.announce(change)
