"""Forty nights of 500 taps, with the clock running: out and in by the web, and in by the shell."""

import re
import subprocess
import time
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial
from pathlib import Path
from unittest.mock import patch

import httpx
import psutil
from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from benchmarks import seed
from benchmarks.client import CSRF
from benchmarks.server import Server, command, environment
from larp.exchange.chronicle_file import writing
from larp.models import Chronicle
from larp.play.scenes import cast, lifecycle
from larp.play.scenes.disguises import Shown
from rules.minds_eye import Hit

NIGHTS, TAPS, CAST = 40, 500, 60
BETWEEN_TAPS = timedelta(seconds=30)


def measure(server: Server, quick: bool) -> dict[str, float]:
    fight = seed.start_fight("moving", CAST)
    fight.write(lifecycle.end_scene)
    for night in range(NIGHTS):
        _play_a_night(fight, f"Night {night + 1}")
    file = settings.DATA_DIR / "moving.json"
    with file.open("wb") as opened:
        writing.write(fight.member.chronicle_id, opened)
    size, peak = file.stat().st_size / 1e6, _peak_mb_importing(file)
    found = {"moving_file_mb": size, "moving_shell_mb": peak, "moving_shell_ratio": peak / size}
    return found | _by_the_web(server, fight)


# One transaction, so that the server's own clock never finds the scene running.
@transaction.atomic
def _play_a_night(earlier: seed.Fight, name: str) -> None:
    chronicle = earlier.member.chronicle
    now = chronicle.entries.latest("number").made_at + timedelta(days=7)
    with patch.object(timezone, "now", lambda: now):
        earlier.write(partial(lifecycle.start_scene, name=name))
        night = replace(earlier, scene=chronicle.scenes.latest("id"))
        night.write(partial(cast.add, uuids=[each.uuid for each in night.cast], shown=Shown()))
        for tap in range(TAPS):
            now += BETWEEN_TAPS
            night.do([night.cast[tap % CAST]], Hit(lethal=1))
        night.write(lifecycle.end_scene)


def _peak_mb_importing(file: Path) -> float:
    line = [*command(), "import_chronicle", str(file)]
    env, peak = environment(file.parent / "elsewhere"), 0
    process = psutil.Popen(line, env=env, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, process.memory_info().rss)
        time.sleep(0.02)
    if process.returncode:
        raise RuntimeError("The shell did not import the chronicle.")
    return peak / 1e6


def _by_the_web(server: Server, fight: seed.Fight) -> dict[str, float]:
    original, page = fight.member.chronicle, reverse("import_chronicle")
    cookies = {settings.SESSION_COOKIE_NAME: fight.session, "csrftoken": CSRF}
    headers = {"X-CSRFToken": CSRF}
    with httpx.Client(
        base_url=server.url, cookies=cookies, headers=headers, timeout=600, trust_env=False
    ) as client:
        download = client.get(reverse("export_chronicle", args=[original.pk]))
        preview = client.post(page, files={"file": ("moving", download.content)})
        carried = dict(re.findall(r'name="(carried|checked)" value="([^"]+)"', preview.text))
        # As multipart, which is how the page sends it.
        saved = client.post(page, data=carried, files={"name": (None, "Moved")})
    moved = Chronicle.objects.filter(name="Moved").first()
    if moved is None or moved.entries.count() != original.entries.count():
        raise RuntimeError("The web page did not import the chronicle.")
    return {
        "moving_download_mb": len(download.content) / 1e6,
        "moving_export_s": download.elapsed.total_seconds(),
        "moving_preview_s": preview.elapsed.total_seconds(),
        "moving_import_s": saved.elapsed.total_seconds(),
    }
