"""A release's static files are cached for good, and are served under no other release's path."""

import gzip
import re
from urllib.parse import urljoin

import httpx
import pytest
from django.templatetags.static import static

from larp.server import static_files
from larp.server.release import release


def test_only_this_releases_files_are_served_and_they_are_cached_for_good(serve, tmp_path):
    copies = tmp_path / "data" / "static"
    for left_behind in ("0123abcd/icon.svg", "icon.svg"):
        (copies / left_behind).parent.mkdir(parents=True, exist_ok=True)
        (copies / left_behind).write_text("An earlier release's")
    with httpx.Client(base_url=serve().url, trust_env=False) as client:
        linked = re.findall(r'(?:src|href)="(/static/[^"]+)"', client.get("/check-in/").text)
        manifest = static("manifest.json")
        assert manifest in linked
        icons = [urljoin(manifest, icon["src"]) for icon in client.get(manifest).json()["icons"]]
        for path in (*linked, *icons, static("admin/css/base.css")):
            assert path.startswith(f"/static/{release()}/")
            assert "immutable" in client.get(path).raise_for_status().headers["Cache-Control"]

        for path in ("0123abcd/icon.svg", "0123abcd/admin/css/base.css", "icon.svg?v=0123abcd"):
            reply = client.get(f"/static/{path}")
            assert (reply.status_code, reply.headers["Cache-Control"]) == (404, "no-store")
    assert not (copies / "0123abcd").exists()


def test_the_release_changes_with_any_file_and_with_django(settings, tmp_path, monkeypatch):
    settings.STATICFILES_DIRS = [tmp_path]
    (tmp_path / "js").mkdir()
    releases = set()
    for text, version in (("a", "5.2.1"), ("b", "5.2.1"), ("b", "5.2.2")):
        (tmp_path / "js" / "a.js").write_text(text)
        monkeypatch.setattr("django.__version__", version)
        releases.add(release.__wrapped__())
    assert len(releases) == 3


@pytest.mark.parametrize(
    ("code", "minified"),
    [
        ("say(`${a} and  ${b({ c })}`,`d  e`);", True),
        ("say(`${all.map((a) => `${a} is here`)}`);", False),
        ("say(`${a} ${b({ c }) ? `see  https://d` : e}`);", False),
    ],
)
def test_minifying_never_changes_a_template_literal(settings, tmp_path, code, minified):
    current = release()
    settings.STATICFILES_DIRS, settings.STATIC_ROOT = [tmp_path / "source"], tmp_path / "copies"
    (tmp_path / "source").mkdir()
    (tmp_path / "source" / "a.js").write_text(f"// A comment.\n{code}\n" * 20)
    static_files.compress()
    sent = gzip.decompress((tmp_path / "copies" / current / "a.js.gz").read_bytes()).decode()
    assert sent.count(code) == 20
    assert ("comment" not in sent) == minified
