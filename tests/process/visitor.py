import re
import time
from urllib.parse import urlsplit

import httpx


def eventually(holds, seconds=40):
    deadline = time.monotonic() + seconds
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.1)


class Visitor(httpx.Client):
    """Someone who has pressed the button behind one of the printed links."""

    def __init__(self, server, label, **options):
        super().__init__(
            base_url=server.url, follow_redirects=True, trust_env=False, timeout=20, **options
        )
        link = urlsplit(server.printed(label)).path
        self.get(link)
        self.page = self.post(link, headers=self.csrf)
        self.commands = re.search(r'action="([^"]+/commands/)"', self.page.text)[1]
        self.stream_path = re.search(r'hx-sse:connect="([^"]+)"', self.page.text)[1]
        self.scene = re.search(r'name="scene" value="([^"]+)"', self.page.text)[1]

    @property
    def csrf(self):
        return {"X-CSRFToken": self.cookies["csrftoken"]}

    def uuid_of(self, name):
        return re.search(rf'"uuid":"([^"]+)","seat":"[^"]+","name":"{name}', self.page.text)[1]

    def seat_of(self, name):
        return re.search(rf'"seat":"([^"]+)","name":"{name}', self.page.text)[1]

    def command(self, action, **values):
        data = {"action": action, "scene": self.scene, **values}
        return self.post(self.commands, data=data, headers={**self.csrf, "HX-Request": "true"})

    def visit(self):
        return self.get(self.page.url).text
