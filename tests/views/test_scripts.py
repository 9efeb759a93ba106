"""`{% module %}`, and the attributes that switch the page cache on."""

import re

import pytest
from django.template import Context, Template
from django.templatetags.static import static

from larp.server.module_imports import imported_by


@pytest.fixture
def modules(settings, tmp_path):
    """Writes the sources, and returns the names that the first one's tag preloads."""
    prefix = static("")
    settings.STATICFILES_DIRS = [tmp_path]

    def modules(sources):
        for name, source in sources.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(source, "utf-8")
        entry = next(iter(sources))
        html = Template("{% load scarbook %}{% module entry %}").render(Context({"entry": entry}))
        assert html.startswith(f'<script type="module" src="{prefix}{entry}"')
        return re.findall(f'<link rel="modulepreload" href="{prefix}([^"]+)">', html)

    imported_by.cache_clear()
    yield modules
    imported_by.cache_clear()


def test_every_level_of_imports_is_preloaded_once(modules):
    assert modules(
        {
            "js/pages/entry.js": 'import "../a.js";\nimport "../b.js";\nimport "./../a.js";',
            "js/a.js": 'import "./b.js";\nimport "./pages/entry.js";',
            "js/b.js": 'import "../vendor/c.js";',
            "vendor/c.js": "",
        }
    ) == ["js/a.js", "js/b.js", "vendor/c.js"]


@pytest.mark.parametrize(
    "source",
    [
        'import a from "./a.js";',
        "import * as $a from './a.js';",
        'import a, { b as c } from "./a.js";',
        'import {\n  a, // It\'s "first".\n  /* Second. */ from,\n} from "./a.js";',
        'export * from "./a.js";',
        'export {\n  a,\n} from "./a.js";',
        '// See js/*.js.\nimport "./a.js";\n/** Later. */',
    ],
)
def test_each_form_of_static_import_is_followed(modules, source):
    assert modules({"entry.js": source, "a.js": ""}) == ["a.js"]


@pytest.mark.parametrize(
    "source",
    [
        '/** @import { A } from "./a.js" */',
        '/**\n * @param {import("./a.js").A} a\n */',
        '// import "./a.js";',
        '/*\nimport "./a.js";\n*/',
        'import("./a.js");',
        'export default "./a.js";',
        'export const from = "./a.js";',
    ],
)
def test_nothing_else_is_followed(modules, source):
    assert modules({"entry.js": source}) == []


def test_only_a_live_page_over_https_names_the_worker_and_its_viewer(sept):
    sheet = sept.find("Ash").sheet_url
    page = sept.player.get(sheet, secure=True)
    assert f'data-worker="/service-worker.js" data-viewer="{page["Scarbook-Viewer"]}"' in page.text
    assert static("js/page-cache.js") in page.text
    for other in (sept.player.get(sheet), sept.player.get("/", secure=True)):
        assert "data-worker" not in other.text
