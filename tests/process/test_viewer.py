"""A viewer behind a real uvicorn, on a socket that she does not read."""

import asyncio
import socket

import pytest
import uvicorn

from larp.live.viewer import LONGEST_BACKLOG, SendQueue, Viewer

SIZE = 200_000


async def received_after_stalling(events):
    viewers, listener = asyncio.Queue(), socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 32_768)

    async def application(scope, receive, send):
        await send({"type": "http.response.start", "status": 200})
        viewers.put_nowait(viewer := Viewer(None, "", send, SendQueue()))
        await viewer.stream()

    config = uvicorn.Config(application, lifespan="off", ws="none", log_config=None)
    server = uvicorn.Server(config)
    serving = asyncio.create_task(server.serve([listener]))
    reader, writer = await asyncio.open_connection(*listener.getsockname())
    writer.write(b"GET / HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n")
    viewer = await viewers.get()
    for event in events:
        viewer.push(event)
        await asyncio.sleep(0)
    viewer.end()
    received = await reader.read()
    writer.close()
    server.should_exit = True
    await serving
    return [line for line in received.split(b"\r\n") if len(line) == SIZE]


@pytest.mark.parametrize(("count", "kept"), [(LONGEST_BACKLOG, True), (LONGEST_BACKLOG * 2, False)])
def test_a_slow_reader_gets_everything_in_order_and_a_stalled_one_is_cut_off(count, kept):
    events = [b"%08d" % number * (SIZE // 8) for number in range(count)]
    received = asyncio.run(received_after_stalling(events))
    assert received == events[: len(received)]
    assert len(received) == count if kept else len(received) < 10


def test_those_who_stall_or_fail_hold_up_nobody_behind_them():
    async def play():
        send_queue, received = SendQueue(), asyncio.Queue()

        async def fail(message):
            raise OSError("The connection is gone.")

        def stall(message):
            return asyncio.Future()

        sends = (stall, received.put, fail, stall, received.put)
        viewers = [Viewer(None, "", send, send_queue) for send in sends]
        for event in (b"first", b"second"):
            for viewer in viewers:
                viewer.push(event)
            for _ in range(2):
                assert (await asyncio.wait_for(received.get(), 5))["body"] == event

    asyncio.run(play())


def test_a_viewer_who_has_gone_is_ended_and_the_next_is_still_served():
    async def play():
        send_queue, received = SendQueue(), []

        async def gone(message):
            if message.get("more_body"):
                raise ConnectionResetError

        async def here(message):
            received.append(message["body"])

        first, second = (Viewer(None, "", send, send_queue) for send in (gone, here))
        first.push(b"hit")
        second.push(b"hit")
        await asyncio.wait_for(first.stream(), 5)
        return received

    assert asyncio.run(play()) == [b"hit"]
