"""python -m benchmarks [--quick] [--json] [PART ...]. The method is in docs/speed.md."""

import argparse
import json

from benchmarks.parts import FULL, QUICK, run

TARGETS = {
    "hit_p95_ms": 25,
    "turn_p95_ms": 25,
    "round_p95_ms": 70,
    "challenge_ratio": 1.5,
    "mob_ratio": 3,
    "declare_ratio": 1,
    "tap_feedback_p95_ms": 50,
    "paint_ratio": 1.5,
    "postgresql_ratio": 1.7,
    "reconnect_ratio": 8,
    "restart_ratio": 8,
    "clock_ratio": 1.3,
    "clock_steps_per_tap": 3,
    "relay_ratio_200": 4.5,
    "relay_ratio_1000": 2.2,
    "rss_mb_1000": 150,
    "phone_kb": 80,
    "history_ratio": 1.3,
    "scar_log_ms": 100,
    "preview_ms": 300,
    "settle_lock_ms": 2000,
    "report_ratio": 10,
    "tonight_ratio": 2,
    "downtime_ms": 2000,
    "import_1000_ms": 3000,
    "moving_shell_ratio": 5,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("--quick", action="store_true", help="fewer parts, and fewer repeats")
    parser.add_argument("--json", action="store_true", help="print one flat object")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"only these: {', '.join(FULL)}")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(FULL):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")

    figures: dict[str, float] = {}
    for part in options.parts or (QUICK if options.quick else FULL):
        for name, value in run(part, options.quick).items():
            figures[name] = round(value, 2)
            if not options.json:
                print(f"{name:30}{value:9.2f}", _verdict(name, value), flush=True)
    if options.json:
        print(json.dumps(figures))


def _verdict(name: str, value: float) -> str:
    if name not in TARGETS:
        return ""
    return f"  target {TARGETS[name]}" + (", MISSED" if value > TARGETS[name] else "")


if __name__ == "__main__":
    main()
