"""A data folder or a database that cannot be used is refused by name."""

import os
import subprocess

import httpx
import pytest

from benchmarks.server import Server, command, environment

SERVE = "serve", "--host", "127.0.0.1", "--port", "0"


def refusal(env, *arguments):
    # Root may write anywhere, unless it gives that up.
    humbly = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    line = [*humbly, *command(), *arguments]
    result = subprocess.run(line, env=env, capture_output=True, encoding="utf-8", timeout=60)
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1), result.stderr
    return result.stderr


def test_a_second_serve_on_one_folder_names_the_first_until_that_is_killed(tmp_path):
    with Server(tmp_path) as first:
        link = first.printed("Set up")
        for port in ("0", str(first.port)):
            assert f"at {first.url}/" in refusal(first.env, *SERVE, "--port", port)
        assert httpx.get(link, trust_env=False).status_code == 200
        first.process.kill()
    with Server(tmp_path) as second:
        assert second.printed("Set up")


@pytest.mark.parametrize(
    ("folder", "cause"),
    [
        ("file", "is a file, not a folder"),
        ("file/data", "Not a directory"),
        ("read-only", "Permission denied"),
        ("read-only/data", "Permission denied"),
        ("once-used", "is read-only"),
    ],
)
def test_a_data_folder_that_cannot_be_used_is_named_with_the_cause(tmp_path, folder, cause):
    (tmp_path / "file").touch()
    (tmp_path / "read-only").mkdir(mode=0o500)
    (tmp_path / "once-used").mkdir()
    (tmp_path / "once-used" / "secret-key").write_text("kept")
    (tmp_path / "once-used").chmod(0o500)
    said = refusal(environment(tmp_path / folder), *SERVE)
    assert all(part in said for part in (str(tmp_path / folder), cause, "SCARBOOK_DATA_DIR")), said


def test_a_database_url_that_is_not_one_is_refused(tmp_path):
    assert "DATABASE_URL" in refusal(environment(tmp_path, DATABASE_URL="scarbook"), "verify")
