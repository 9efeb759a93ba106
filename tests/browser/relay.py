"""The network between a browser and a server, on loopback, for a test to cut.

Playwright's `set_offline` fails each request at once, and does not reach a service worker. In a
park, packets more often just vanish. With a certificate, the relay is also the proxy that ends
HTTPS.
"""

import asyncio
import re
import ssl
import subprocess
import threading
from contextlib import suppress

PORTAL = b"HTTP/1.1 %b\r\nContent-Type: text/html\r\nContent-Length: 19\r\n\r\n<h1>Park Wi-Fi</h1>"


def self_signed(folder):
    """Writes key.pem and fullchain.pem."""
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    files = ["-keyout", "key.pem", "-out", "fullchain.pem"]
    subprocess.run(
        ["openssl", *request.split(), *files], cwd=folder, check=True, capture_output=True
    )
    return folder


class Relay:
    """Stands for its server in `open_screen`."""

    def __init__(self, server, certificate=None):
        self.server, self._scheme = server, "https" if certificate else "http"
        # The first line of each request that has reached the server.
        self.passed = []
        self._mode, self._portal, self._writers = "pass", b"", set()
        tls = None
        if certificate:
            tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            tls.load_cert_chain(certificate / "fullchain.pem", certificate / "key.pem")
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._listener = self._run(asyncio.start_server(self._carry, "127.0.0.1", 0, ssl=tls))
        self.url = f"{self._scheme}://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"

    def printed(self, label):
        return self.server.printed(label).replace(self.server.url, self.url)

    def restore(self):
        self._mode = "pass"

    def refuse(self):
        """Every connection is reset, and so is each new one."""
        self._mode = "refuse"
        self._run(self._reset())

    def drop(self):
        """Nothing gets through, and nobody is told. A connection that loses bytes stays silent."""
        self._mode = "drop"

    def drop_replies(self):
        """Requests still arrive."""
        self._mode = "drop replies"

    def portal(self, status="200 OK"):
        """Something else answers every request. Headers may follow the status."""
        self._mode, self._portal = "portal", PORTAL % status.encode()
        self._run(self._reset())

    def close(self):
        self._mode = "refuse"
        self._run(self._shut())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(10)

    async def _reset(self):
        for writer in self._writers:
            writer.transport.abort()

    async def _shut(self):
        await self._reset()
        while carrying := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.wait(carrying)
        # Last, because asyncio leaks a connection that it has accepted and not yet set up.
        self._listener.close()

    async def _carry(self, from_browser, to_browser):
        self._writers.add(to_browser)
        with suppress(OSError):
            if self._mode != "refuse":
                from_server, to_server = await asyncio.open_connection(
                    "127.0.0.1", self.server.port
                )
                lost = asyncio.Event()
                replies = asyncio.create_task(self._replies(from_server, to_browser, lost))
                with suppress(OSError, asyncio.IncompleteReadError):
                    await self._requests(from_browser, to_browser, to_server, lost)
                to_server.transport.abort()
                await replies
        to_browser.transport.abort()
        self._writers.discard(to_browser)

    async def _requests(self, from_browser, to_browser, to_server, lost):
        while self._mode != "refuse":
            head = await from_browser.readuntil(b"\r\n\r\n")
            length = re.search(rb"(?im)^content-length: (\d+)", head)
            body = await from_browser.readexactly(int(length[1]) if length else 0)
            if self._mode == "portal":
                to_browser.write(self._portal)
            elif self._mode == "drop" or lost.is_set():
                lost.set()
            else:
                self.passed.append(head.partition(b" HTTP/")[0].decode())
                forwarded = f"X-Forwarded-Proto: {self._scheme}\r\n\r\n".encode()
                to_server.write(head.removesuffix(b"\r\n") + forwarded + body)

    async def _replies(self, from_server, to_browser, lost):
        with suppress(OSError):
            while data := await from_server.read(65536):
                if self._mode.startswith("drop"):
                    lost.set()
                if not lost.is_set():
                    to_browser.write(data)
        if not (lost.is_set() or self._mode.startswith("drop")):
            to_browser.close()
