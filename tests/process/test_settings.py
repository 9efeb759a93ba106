"""Each variable means what was typed in it, or is refused by name."""

import pytest

from benchmarks.server import environment
from larp.server import addresses
from tests.programs import scarbook


def setting(tmp_path, name, **variables):
    script = f"from django.conf import settings; print(repr(settings.{name}))"
    result = scarbook(environment(tmp_path, **variables), "shell", "--no-imports", "-c", script)
    assert result.returncode == 0, result.stderr
    return result.stdout.strip()


@pytest.mark.parametrize("key", ["$7fq-long-and-secret", "$PATH"])
def test_a_secret_key_may_start_with_a_dollar(tmp_path, key):
    assert setting(tmp_path, "SECRET_KEY", SCARBOOK_SECRET_KEY=key) == repr(key)


@pytest.mark.parametrize(
    ("typed", "hosts"),
    [
        ("a.example, b.example", ["a.example", "b.example"]),
        (" a.example b.example,", ["a.example", "b.example"]),
        ("https://a.example/,b.example:8443", ["a.example", "b.example"]),
        (".a.example,[::1],*", [".a.example", "[::1]", "*"]),
        ("", ["*"]),
    ],
)
def test_only_the_names_of_the_allowed_hosts_are_kept(tmp_path, typed, hosts):
    assert setting(tmp_path, "ALLOWED_HOSTS", SCARBOOK_ALLOWED_HOSTS=typed) == repr(hosts)


@pytest.mark.parametrize(("typed", "on"), [(" Yes", True), ("off", False), ("", False)])
def test_https_is_turned_on_or_off_in_the_usual_words(tmp_path, typed, on):
    assert setting(tmp_path, "SECURE_SSL_REDIRECT", SCARBOOK_HTTPS=typed) == repr(on)


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("SCARBOOK_HTTPS", "enabled"),
        ("SCARBOOK_DATA_DIR", "$HOME/scarbook"),
    ],
)
def test_a_value_that_would_be_misread_is_refused(tmp_path, monkeypatch, name, typed):
    monkeypatch.chdir(tmp_path)
    env = environment(tmp_path, XDG_DATA_HOME=str(tmp_path), **{name: typed})
    result = scarbook(env, "diffsettings")
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1), result.stderr
    assert name in result.stderr


def test_an_empty_host_is_the_default(monkeypatch):
    monkeypatch.setenv("SCARBOOK_HOST", "")
    assert addresses.serving_host() == "0.0.0.0"
