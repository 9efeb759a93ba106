"""Each part has a fresh server, and a process of its own that seeds that server's database."""

import multiprocessing
import os
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

import django

from benchmarks.postgresql import Cluster, programs
from benchmarks.server import Server
from larp.server.open_files import allow_many

# Starting a server takes seconds, so here some parts share one.
QUICK = ("live+turns+phone+clock", "mass_combat", "crowd")
FULL = (
    "live",
    "turns",
    "mass_combat",
    "clock",
    "statements",
    "crowd",
    "reconnecting",
    "phone",
    "history",
    "review",
    "settling",
    "report",
    "tonight",
    "downtime",
    "importing",
    "moving",
    "organisation",
    "paint",
    "soak",
)


def run(part: str, quick: bool) -> dict[str, float]:
    found = _in_a_process(part, quick)
    if hit := found.get("postgresql_hit_median_ms"):
        beside = _in_a_process("live", quick)["hit_median_ms"]
        found |= {"sqlite_hit_median_ms": beside, "postgresql_ratio": hit / beside}
    return found


def _in_a_process(part: str, quick: bool) -> dict[str, float]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_measure, part, quick).result()


def _measure(part: str, quick: bool) -> dict[str, float]:
    allow_many()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if part != "organisation":
            server = stack.enter_context(Server(folder))
        elif programs():
            env = {"DATABASE_URL": stack.enter_context(Cluster()).url}
            server = stack.enter_context(Server(folder, "--workers", "2", env=env))
        else:
            print("Left out: organisation, since PostgreSQL is not installed.", file=sys.stderr)
            return {}
        os.environ.clear()
        os.environ.update(server.env, DJANGO_SETTINGS_MODULE="larp.settings")
        django.setup()
        figures: dict[str, float] = {}
        for name in part.split("+"):
            figures |= import_module(f"benchmarks.{name}").measure(server, quick)
        return figures
