"""A stream that waits for its turn at Django, as most of a crowd does when it reconnects."""

import asyncio

from larp.live.stream import with_streams
from larp.server.lanes import WIDTH, with_lanes

SCOPE = {"method": "GET", "path": "/chronicles/1/stream/", "headers": []}
NOT_FOUND = {"type": "http.response.start", "status": 404}


def test_one_who_gives_up_waiting_gets_no_reply_and_raises_no_error():
    sent = []

    async def slow_view(scope, receive, send):
        await asyncio.sleep(0.01)
        await send(NOT_FOUND)

    async def leaves():
        return {"type": "http.disconnect"}

    async def send(message):
        sent.append(message)

    async def crowd():
        application = with_streams(with_lanes(slow_view))
        await asyncio.gather(*(application(SCOPE, leaves, send) for _ in range(WIDTH + 1)))

    asyncio.run(crowd())
    assert sent == [NOT_FOUND] * WIDTH
