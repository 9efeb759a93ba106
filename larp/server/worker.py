"""What each server process does as it starts and as it is told to stop."""

import asyncio
import gc
import multiprocessing
import signal
import threading
from typing import Any

from larp.live import notices
from larp.live.hub import hub
from larp.live.stream import Application, Receive
from larp.live.viewer import Send
from larp.play.scenes import ticker


def with_lifespan(inner: Application) -> Application:
    async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            return await inner(scope, receive, send)
        await receive()
        _start()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        return await send({"type": "lifespan.shutdown.complete"})

    return application


def _start() -> None:
    ticker.start()
    notices.listen(hub.notify)
    for each in (signal.SIGINT, signal.SIGTERM):
        _end_streams_on(each)
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_stop_after, args=[parent], daemon=True).start()
    # A full collection stalls a hit. Leave out what lives for good, and collect less often.
    # Migrations leave garbage, which would otherwise be kept for good too.
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)


def _end_streams_on(number: int) -> None:
    """uvicorn waits for responses to finish, and a stream never does by itself."""
    loop, uvicorns_handler = asyncio.get_running_loop(), signal.getsignal(number)
    assert callable(uvicorns_handler)

    def handler(*arguments: Any) -> None:
        loop.call_soon_threadsafe(hub.end_streams)
        uvicorns_handler(*arguments)

    signal.signal(number, handler)


def _stop_after(parent: multiprocessing.process.BaseProcess) -> None:
    """A worker that outlived a killed `serve` would keep the port from the next one."""
    parent.join()
    signal.raise_signal(signal.SIGTERM)
