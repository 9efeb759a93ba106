"""The keeper's page, and the same from the shell."""

import os
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.exchange.master import FILE, downloads, gains, previews, trait, with_traits
from tests.play.scar_pages import judge
from tests.sept import text


@pytest.fixture
def original(tmp_path):
    (file := tmp_path / "sept.gv3").write_bytes(FILE.encode())
    return file


def run(*arguments):
    call_command("update_grapevine", *map(str, arguments), stdout=(out := StringIO()))
    return out.getvalue()


def test_the_preview_leads_to_the_copy_and_stores_nothing(sept):
    assert "Nothing to write" in previews(sept, FILE)
    scar, entries = gains(sept), sept.entries
    page = previews(sept, FILE)
    assert "“Missing eye”, with 2 Glory." in page
    assert "Left as they are: Landlord." in page
    for _ in range(2):
        reply = downloads(sept, page)
        assert reply.getvalue() == with_traits(trait(scar), glory=3).encode()
    assert reply["Content-Disposition"] == 'attachment; filename="sept-updated.gv3"'
    assert sept.entries == entries


def test_a_change_since_the_preview_is_shown_before_any_copy(sept):
    scar = gains(sept)
    page = previews(sept, FILE)
    sept.storyteller.does("hit", "Ash", lethal=1)
    assert "Content-Disposition" in downloads(sept, page)
    judge(sept.admin, scar, "void", "A mistake")
    again = text(downloads(sept, page))
    assert "has changed since your preview" in again
    assert downloads(sept, again).getvalue() == FILE.encode()


def test_a_damaged_preview_goes_back_to_the_form(sept):
    reply = sept.storyteller.post(sept.url("master_file"), {"carried": "x"}, follow=True)
    assert "Upload the file again" in text(reply)


def test_other_files_are_refused_with_the_cause(sept, original):
    out = original.with_name("out.gv3")
    for content, cause in {
        b"\x04\x00GVBG\x00": r"Grapevine Game File (XML Format)",
        b"name,rage\nAsh,3": "not a Grapevine XML file",
        FILE[:200].encode(): "damaged or cut short",
        b'<!DOCTYPE g [<!ENTITY a "b">]><grapevine/>': "XML entities",
        b"<grapevine/>": "no characters",
        b" ": "empty",
    }.items():
        assert cause in previews(sept, content)
        original.write_bytes(content)
        with pytest.raises(CommandError) as refusal:
            run(original, out)
        assert cause in str(refusal.value)
    assert not out.exists()


def test_the_command_writes_a_copy_and_replaces_one_only_if_told_to(sept, original):
    scar, out = gains(sept), original.with_name("out.gv3")
    assert "Ash: “Missing eye”, with 2 Glory." in run(original, out, "--dry-run")
    assert not out.exists()
    out.write_text("Older")
    with pytest.raises(CommandError, match="Add --overwrite"):
        run(original, out)
    assert f"Wrote {out}." in run(original, out, "--overwrite", "--chronicle", "iron lake")
    assert out.read_bytes() == with_traits(trait(scar), glory=3).encode()
    assert sorted(original.parent.glob("*.*")) == [out, original]


def test_the_command_never_writes_over_its_input(sept, original):
    gains(sept)
    folder = original.parent
    (folder / "soft").symlink_to(original)
    (folder / "hard").hardlink_to(original)
    for out in (original, folder / "soft", folder / "hard", folder / "none" / ".." / original.name):
        for pair in ((original, out), (folder / "soft", out)):
            with pytest.raises(CommandError, match="is the file being read"):
                run(*pair, "--overwrite")
    assert original.read_bytes() == FILE.encode()


def test_a_failed_write_leaves_what_was_there(sept, original, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    (out := original.with_name("out.gv3")).write_text("Older")
    (loop := original.with_name("loop")).symlink_to("loop")
    monkeypatch.setattr(os, "fsync", fail)
    for each in (out, original.parent, original.parent / "none" / "out", loop):
        with pytest.raises(CommandError, match="Could not write"):
            run(original, each, "--overwrite")
    assert out.read_text() == "Older"
    assert sorted(original.parent.glob("*.*")) == [out, original]
