"""The bytes of a first load of the sheet, headers included, in a scene of 60 visible tracks."""

import re

import httpx
from django.conf import settings
from django.urls import reverse

from benchmarks import seed
from benchmarks.server import Server
from rules.minds_eye import Hit

# Imported modules are among these, since the page links to each.
ASSETS = re.compile(r'(?:src|href)="(/static/[^"]+)"')


def measure(server: Server, quick: bool) -> dict[str, float]:
    fight = seed.start_fight("phone", 60)
    fight.do(fight.cast, Hit(lethal=3))
    her, dialogs = fight.cast[0], reverse("offline_dialogs", args=[fight.member.chronicle_id])
    cookies = {settings.SESSION_COOKIE_NAME: seed.player_session(her)}
    # Over plain HTTP, a browser offers nothing better than gzip.
    headers = {"Accept-Encoding": "gzip"}
    with httpx.Client(base_url=server.url, cookies=cookies, headers=headers, trust_env=False) as to:
        page = to.get(her.sheet_url)
        responses = [page, *map(to.get, set(ASSETS.findall(page.text)))]
        # The page fetches its dialogs ahead, for when there is no signal.
        responses.append(to.get(dialogs, params={"target": str(her.uuid)}))
        drawn, path = re.findall(r'data-drawn="(\w+)" hx-sse:connect="([^"]+)"', page.text)[0]
        with to.stream("GET", path, headers={"Scarbook-Drawn": drawn}) as stream:
            next(line for line in stream.iter_lines() if line.startswith("data:"))
    return {"phone_kb": sum(map(_size, [*responses, stream])) / 1000}


def _size(response: httpx.Response) -> int:
    response.raise_for_status()
    headers = sum(len(name) + len(value) + 4 for name, value in response.headers.raw)
    return headers + response.num_bytes_downloaded
