"""Names may be added. None that was released may go."""

import msgspec
import pytest

from rules import SYSTEMS, Outcome
from tests.formats import names, released


@pytest.fixture
def known(release):
    return names.read(release.folder / "names.txt")


def test_every_released_name_still_exists(known):
    today = {(owner, name) for owner, name, _ in names.today()}
    assert [each for each in known if (each.owner, each.name) not in today] == []


def test_nothing_is_required_that_the_release_did_without(known):
    owners = {each.owner for each in known}
    # Those that had no fields or arguments have no line of their own.
    owners |= {f"{each.name}()" for each in known if each.owner == "callables"}
    required = {each for each in names.today() if each.required and each.owner in owners}
    assert required - set(known) == set()


@pytest.mark.parametrize("key", released.SYSTEM_KEYS)
def test_every_stored_note_can_still_be_put_in_words(release, key):
    for step in release.chronicle_file(key)["steps"]:
        if step["notes"]:
            notes = msgspec.convert({"state": None, "notes": step["notes"]["data"]}, Outcome).notes
            assert SYSTEMS[key].explain(notes, staff=True, names={})
            assert "{" not in SYSTEMS[key].explain(notes, staff=False, names={})
