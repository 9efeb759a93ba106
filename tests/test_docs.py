"""The docs' commands can be pasted, and what they point to exists."""

import re
import shlex
from pathlib import Path

import pytest
from django.core.management import get_commands, load_command_class

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.M | re.S)
OWN_COMMANDS = sorted(name for name, app in get_commands().items() if app == "larp")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return FENCED.sub("", page.read_text("utf-8"))


def blocks(page, *languages):
    found = FENCED.findall(page.read_text("utf-8"))
    return [line for kind, block in found if kind in languages for line in block.splitlines()]


def quoted(page):
    return re.findall(r"`([^`]+)`", prose(page))


def parser_of(name):
    return load_command_class(get_commands()[name], name).create_parser("scarbook", name)


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def scarbook_commands():
    lines = (line for page in PAGES for line in (*blocks(page, "sh", "ini"), *quoted(page)))
    found = (re.match(r"(?:uv run |ExecStart=\S+/)?scarbook (.+)", line) for line in lines)
    return sorted({each[1] for each in found if each})


@pytest.mark.parametrize("command", scarbook_commands())
def test_each_scarbook_command_parses(command):
    name, *arguments = shlex.split(command)
    parser_of(name).parse_args(arguments)


@pytest.mark.parametrize("name", OWN_COMMANDS)
def test_each_command_has_an_example_and_its_flags_are_documented(name):
    assert name in {command.split()[0] for command in scarbook_commands()}
    flags, djangos = (
        set(re.findall(r"\[(--[\w-]+)", parser_of(each).format_usage())) for each in (name, "check")
    )
    documented = re.findall(r"--[\w-]+", (ROOT / "docs/commands.md").read_text("utf-8"))
    assert flags - djangos - {"--skip-checks", *documented} == set()


@each_page
def test_no_command_has_a_placeholder_or_a_chain_that_powershell_refuses(page):
    unpastable = re.compile(r"&&|[\[<]|(?<![\w$-])[A-Z]{3,}(?![\w=])")
    assert [line for line in blocks(page, "sh") if unpastable.search(line)] == []


@each_page
def test_each_link_leads_to_a_file_and_a_heading(page):
    broken = []
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


@each_page
def test_each_source_file_that_is_named_exists(page):
    source = re.compile(r"(larp|rules|static|templates|tests)/[\w./-]+")
    named = [each for each in quoted(page) if source.fullmatch(each)]
    assert [each for each in named if not (ROOT / each).exists()] == []


def test_the_readme_links_to_every_page():
    readme = prose(ROOT / "README.md")
    unlisted = [
        page for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme
    ]
    assert unlisted == []
