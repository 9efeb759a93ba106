"""python -m benchmarks [--quick] [--json]. The method is in docs/speed.md."""

import argparse
import json
import os
import tempfile
from pathlib import Path

import django

from benchmarks.server import Server

TARGETS = {
    "hit_p95_ms": 25,
    "round_p95_ms": 100,
    "scar_log_ms": 100,
    "preview_ms": 300,
    "downtime_ms": 2000,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("--quick", action="store_true", help="fewer repeats")
    parser.add_argument("--json", action="store_true", help="print one flat object")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        # This process seeds the server's own database.
        os.environ.clear()
        os.environ.update(server.env, DJANGO_SETTINGS_MODULE="larp.settings")
        django.setup()
        from benchmarks import downtime, live, review

        figures = live.measure(server.port, options.quick)
        figures |= review.measure(server.port, options.quick)
        figures |= downtime.measure(server.port)

    figures = {name: round(value, 1) for name, value in figures.items()}
    if options.json:
        print(json.dumps(figures))
        return
    for name, value in figures.items():
        print(f"{name:24}{value:8}", f"  target {TARGETS[name]}" if name in TARGETS else "")


if __name__ == "__main__":
    main()
