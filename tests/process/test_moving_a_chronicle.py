"""From one installation to an empty one, by the commands that an operator would type."""

import json
from io import StringIO

import pytest
from django.core.management import call_command

from benchmarks.server import environment
from tests.programs import scarbook

HITS = {
    "sept": {"lethal": 2},
    "table": {"preset": "Gun", "amount": 2},
    "classic": {"preset": "Gun", "amount": 2},
    "docks": {"preset": "Dagger"},
}


@pytest.mark.parametrize("game", HITS)
def test_a_played_and_corrected_chronicle_arrives_whole(request, db, game, tmp_path):
    played = request.getfixturevalue(game)
    teller = played.storyteller
    mistake = teller.does("hit", "Brenna", **HITS[game])
    teller.does("hit", "Brenna", "Marta", **HITS[game])
    teller.corrects("void", entry=mistake.uuid)
    teller.does("undo", entry=teller.does("hit", "Ash", **HITS[game]).uuid)
    grade = next(iter(played.chronicle.system.scars.grades))
    old = {"character": played.find("Ash").uuid, "grade": grade, "name": "Torn ear"}
    teller.post(played.url("old_scar"), old | {"date": "2020-01-01"})
    scar = played.rage_heal() if game == "sept" else played.chronicle.scars.get()
    played.admin.post(played.url("scar_log"), {"verdict": "approve", "scars": scar.token})

    # A running clock would move on between the two exports.
    if played.moment.running:
        teller.does("pause_clock")
    first, second = tmp_path / "first.json", tmp_path / "second.json"
    call_command("export_chronicle", first, stdout=StringIO())
    elsewhere = environment(tmp_path / "elsewhere")
    for command in (("import_chronicle", first), ("verify",), ("export_chronicle", second)):
        result = scarbook(elsewhere, *command)
        assert result.returncode == 0, result.stderr
    assert second.read_bytes() == first.read_bytes()
    document = json.loads(second.read_bytes())
    assert any(step["void"] for step in document["steps"])
    assert "approved" in [each["review"] for each in document["scars"]]
