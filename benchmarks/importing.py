"""A roster through the import page: the upload and its preview, then saving it."""

import re
import time

import httpx
from django.conf import settings
from django.urls import reverse

from benchmarks import seed
from benchmarks.client import CSRF
from benchmarks.server import Server


def measure(server: Server, quick: bool) -> dict[str, float]:
    sizes = (1000,) if quick else (1000, 10_000)
    return {f"import_{size}_ms": _import(server.port, size) for size in sizes}


def _import(port: int, size: int) -> float:
    fight = seed.start_fight(f"import {size}", 1)
    chronicle = fight.member.chronicle
    url = f"http://127.0.0.1:{port}{reverse('import_characters', args=[chronicle.pk])}"
    rows = (f"Cub {n},metis,{1 + n % 9},{1 + n % 7},Player {n},Pack {n // 5}" for n in range(size))
    roster = "\n".join(["name,breed,rage,willpower,player,pack", *rows])
    cookies = {settings.SESSION_COOKIE_NAME: fight.session, "csrftoken": CSRF}
    headers = {"X-CSRFToken": CSRF}
    with httpx.Client(cookies=cookies, headers=headers, timeout=120, trust_env=False) as client:
        start = time.perf_counter()
        preview = client.post(url, files={"file": ("roster.csv", roster)}).text
        carried = dict(re.findall(r'name="(reading|key)" value="([^"]+)"', preview))
        client.post(url, data=carried | {"offered": ""})
        elapsed = time.perf_counter() - start
    if chronicle.characters.count() != size + 1:
        raise RuntimeError("The roster was not imported.")
    return elapsed * 1000
