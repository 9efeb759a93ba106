"""No one chronicle may take all of Django's threads, though its row is locked or a crowd comes."""

import asyncio
import re
from typing import Any
from weakref import WeakValueDictionary

from larp.live.stream import Application, Receive, disconnection
from larp.live.viewer import Send

THREADS = 8
# A chronicle has two lanes, so that its commands do not queue behind its pages.
WIDTH = 3
IN_A_CHRONICLE = re.compile(r"/chronicles/(\d+)/")


def with_lanes(django: Application) -> Application:
    lanes = WeakValueDictionary[tuple[str, bool], asyncio.Semaphore]()

    async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        chronicle = IN_A_CHRONICLE.match(scope["path"])
        if chronicle is None:
            return await django(scope, receive, send)
        posts = scope["method"] == "POST"
        lane = lanes.setdefault((chronicle[1], posts), asyncio.Semaphore(WIDTH))
        # Phones that tire of waiting ask again. Serving the old requests too would never catch up.
        gone = asyncio.create_task(disconnection(receive)) if lane.locked() and not posts else None
        async with lane:
            if gone is None or gone.cancel():
                await django(scope, receive, send)
        return None

    return application
