import json
from contextlib import closing
from itertools import pairwise

from benchmarks.server import environment
from tests.process.visitor import Visitor
from tests.programs import scarbook


def run(env, *arguments):
    return scarbook(env, "import_characters", *arguments)


def test_a_dry_run_needs_no_chronicle_or_earlier_start(tmp_path, sept_file):
    rook, *others = json.loads(run(environment(tmp_path), sept_file, "--dry-run", "--json").stdout)
    assert (rook["name"], rook["breed"], rook["rage"]) == ('"Rook" Muñoz', "Homid", 4)
    assert rook["track"][:4] == ["Healthy", "Healthy", "Healthy", "Bruised"]
    assert len(others) == 3


def test_failures_name_the_cause(tmp_path, sept_file):
    for file, cause in ((sept_file, "no chronicle yet"), (tmp_path / "gone.gex", "Could not open")):
        result = run(environment(tmp_path), file)
        assert (result.returncode, result.stdout) == (1, "")
        assert cause in result.stderr


def test_it_imports_beside_a_running_server_whose_pages_hear_of_it(serve, sept_file):
    server = serve("--demo")
    assert (
        "No chronicle is called “Nope”" in run(server.env, sept_file, "--chronicle", "Nope").stderr
    )
    with (
        closing(Visitor(server, "Storyteller")) as storyteller,
        storyteller.stream("GET", "/chronicles/1/stream/") as stream,
    ):
        changes = (data for line, data in pairwise(stream.iter_lines()) if line == "event: changed")
        revision = int(next(changes).removeprefix("data: "))
        arguments = (sept_file, "--chronicle", "sept of the iron lake")
        assert "Imported: 4 new." in run(server.env, *arguments).stdout
        assert next(changes) == f"data: {revision + 1}"
        assert "Old Mudbank" in storyteller.get("/chronicles/1/characters/").text
    assert "Imported: 4 the same." in run(server.env, *arguments).stdout


def test_a_roster_prints_the_same_json_as_grapevine(tmp_path, sept_file):
    (roster := tmp_path / "roster.csv").write_text("Name;Breed;Rage\nAsh;Metis;4.0\n")
    ash, rook = (
        json.loads(run(environment(tmp_path), file, "--dry-run", "--json").stdout)[0]
        for file in (roster, sept_file)
    )
    assert (ash["name"], ash["breed"], ash["rage"], len(ash["track"])) == ("Ash", "Metis", 4, 9)
    assert ash.keys() == rook.keys()
