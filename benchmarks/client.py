"""A bare HTTP client, so that its own cost hardly shows in the figures."""

import asyncio
import re
import time
from collections.abc import Mapping
from urllib.parse import urlencode

from django.conf import settings

CSRF = "b" * 32
DIGEST = re.compile(rb"event: beat\ndata: \d+ (\w+)")


class Connection:
    def __init__(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, session: str
    ) -> None:
        self.reader, self.writer, self.session = reader, writer, session
        self.used_at = time.perf_counter()

    @classmethod
    async def open(cls, port: int, session: str) -> "Connection":
        return cls(*await asyncio.open_connection("127.0.0.1", port, limit=2**22), session)

    async def request(
        self,
        path: str,
        form: Mapping[str, object] | None = None,
        status: int = 200,
        drawn: str = "",
    ) -> dict[str, str]:
        """Returns the headers, and leaves the body unread."""
        body = urlencode(form or {}, doseq=True)
        lines = [
            f"{'POST' if form else 'GET'} {path} HTTP/1.1",
            "Host: 127.0.0.1",
            f"Cookie: {settings.SESSION_COOKIE_NAME}={self.session}; csrftoken={CSRF}",
            f"X-CSRFToken: {CSRF}",
            "HX-Request: true",
            f"Scarbook-Drawn: {drawn}",
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {len(body)}",
        ]
        self.used_at = time.perf_counter()
        self.writer.write(("\r\n".join(lines) + f"\r\n\r\n{body}").encode())
        answer, *headers = (await self.reader.readuntil(b"\r\n\r\n")).decode().strip().splitlines()
        if f" {status} " not in answer:
            raise RuntimeError(f"{path} answered {answer}: {await self.reader.read(2000)!r}")
        return {name.lower(): value for name, _, value in (h.partition(": ") for h in headers)}

    async def fetch(self, path: str, form: Mapping[str, object] | None = None) -> bytes:
        headers = await self.request(path, form)
        return await self.reader.readexactly(int(headers["content-length"]))

    async def next_change(self) -> float:
        """On a stream: when the next message that is not a heartbeat had wholly arrived."""
        self.message = b""
        while b"<hx-partial" not in self.message:
            self.message = await self.reader.readuntil(b"\n\n")
        return time.perf_counter()

    async def next_heartbeat(self) -> str:
        """The digest of what the page shows."""
        while True:
            if found := DIGEST.search(await self.reader.readuntil(b"\n\n")):
                return found[1].decode()

    def close(self) -> None:
        self.writer.close()
