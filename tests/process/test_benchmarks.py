"""The benchmark checks its own work, and fails if the play was not as the rules say."""

import json
import subprocess
import sys

import pytest

from benchmarks.__main__ import TARGETS
from benchmarks.server import MANAGE

SIDES = {
    "challenge_ratio": ("challenge_ms", "plain_hit_ms"),
    "mob_ratio": ("mob_ms", "plain_hit_ms"),
    "declare_ratio": ("declare_40_ms", "plain_hits_40_ms"),
}


def test_mass_combat_gives_each_ratio_with_both_its_sides():
    command = [sys.executable, "-m", "benchmarks", "--quick", "--json", "mass_combat"]
    run = subprocess.run(command, cwd=MANAGE.parent, capture_output=True, text=True, timeout=600)
    assert run.returncode == 0, run.stderr
    figures = json.loads(run.stdout)
    for ratio, (work, plain) in SIDES.items():
        assert figures[ratio] == pytest.approx(figures[work] / figures[plain], abs=0.02)
    assert [TARGETS[each] for each in SIDES] == [1.5, 3, 1]
