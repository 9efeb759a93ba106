"""Version 1 of papers and returns, written out from docs/formats.md. Later releases read these."""

import json

from tests.travel import brings_in, issues

SOURCE = {"chronicle": "Far Away", "by": "A storyteller", "at": "2026-10-31T22:00:00+01:00"}
SCAR = {
    "id": "3f0e8a52-6c0b-4c36-9c59-0f1f3c1f7a01",
    "grade": "major",
    "cause": "rage_heal",
    "gained_at": "2026-10-31T21:30:00+01:00",
    "chop": "lost",
    "name": "Blind eye",
    "description": "It has healed white.",
    "effect": "No depth.",
    "glory": 2,
    "story": ["Round 1: Rage-Heal."],
}
SHARED = {
    "version": 1,
    "system": "minds_eye",
    "id": "3f0e8a52-6c0b-4c36-9c59-0f1f3c1f7a02",
    "source": SOURCE,
    "wounds": {"marks": "LA", "rage_spent": 1, "willpower_spent": 0, "traits_spent": ["Robust"]},
    "scars": [SCAR],
    "a key from later": True,
}


def test_papers(sept):
    bearer = {"id": "3f0e8a52-6c0b-4c36-9c59-0f1f3c1f7a03", "name": "Zed", "player": "A player"}
    sheet = {"breed": "lupus", "rage": 5, "willpower": 3, "physical_traits": ["Robust", "Quick"]}
    papers = SHARED | {"format": "scarbook-papers", "character": bearer, "sheet": sheet}
    brings_in(sept, json.dumps(papers).encode())
    zed = sept.find("Zed")
    assert (zed.home, zed.state.form, zed.state.marks, zed.state.rage) == (
        "Far Away",
        "lupus",
        "LA",
        4,
    )
    assert "Blind eye" in sept.admin.reads("character", zed.uuid)


def test_a_return(sept):
    papers = json.loads(issues(sept))
    returned = SHARED | {
        "format": "scarbook-return",
        "character": {"id": papers["character"]["id"], "name": "Ash"},
        "papers": papers["id"],
        "edition": 1,
        "death": {"how": "Deathblow", "story": []},
    }
    brings_in(sept, json.dumps(returned).encode())
    ash, scar = sept.find("Ash"), sept.chronicle.scars.get()
    assert (ash.state.marks, ash.state.rage, ash.describe().headline) == ("LA", 3, "Death proposed")
    assert (scar.name, scar.glory, scar.gained_at.hour, scar.gained_in) == (
        "Blind eye",
        2,
        20,
        "Far Away",
    )
