from io import BytesIO

import pytest

from larp.exchange import grapevine, importing
from larp.exchange.found import FileError
from rules.minds_eye import MINDS_EYE, House
from rules.minds_eye.track import STANDARD_TRACK


def candidates(data):
    reading = grapevine.read(BytesIO(data), "sept.gex")
    return importing.preview(reading.characters, MINDS_EYE, House())


def one(xml):
    return candidates(f"<grapevine>{xml}</grapevine>".encode())[0]


def test_a_werewolf_keeps_her_own_breed_pools_and_track(sept_file):
    rook = candidates(sept_file.read_bytes())[0]
    state = rook.newcomer.state
    assert (state.sheet.breed, state.sheet.rage, state.rage, state.willpower) == ("homid", 4, 2, 3)
    assert state.boxes == ("Healthy", *STANDARD_TRACK)
    assert rook.notes == ("Track kept as written: no box added for Huge Size or Get of Fenris.",)


def test_fera_are_shifters_mortals_are_humans_and_the_rest_are_other(sept_file):
    _, mudbank, renee, landlord = candidates(sept_file.read_bytes())
    assert mudbank.description.nature == "Suchid in Lupus"
    assert (mudbank.newcomer.state.boxes, mudbank.as_json()["track"]) == (STANDARD_TRACK, [])
    assert "No trait on the Stamina list, so cannot pay for a Rage-Heal." in mudbank.notes
    assert (renee.found.name, renee.newcomer.state.human) == ("Renée O’Dell", True)
    assert (renee.as_json()["breed"], renee.as_json()["rage"]) == ("", 0)
    assert (landlord.description.nature, landlord.newcomer.state.boxes[-1]) == ("Other", "Torpor")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it_reads_the_same(sept_file, encoding):
    source = sept_file.read_text("utf-8")
    assert candidates(source.replace("\n", "\r\n").encode(encoding)) == candidates(source.encode())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"name,rage\nAsh,4", "not a Grapevine XML file"),
        (b"\x04\x00GVBE\x00\x00", "save or export it as XML"),
        (b"<html></html>", "starts with <html>"),
        (b"<grapevine><werewolf", "damaged or cut short"),
        (b"<grapevine><player/></grapevine>", "holds no characters"),
        (b'<!DOCTYPE a [<!ENTITY b "c">]><grapevine>&b;</grapevine>', "XML entities"),
        (b" " * (grapevine.LARGEST_FILE + 1), "over the limit of 20 MB"),
    ],
    ids=range(8),
)
def test_a_broken_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(FileError, match=cause):
        candidates(data)


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        ('<werewolf name="A" rage="lots"/>', "Rage is “lots”"),
        ('<werewolf name="A" rage="-1"/>', "Rage is “-1”"),
        ('<werewolf name="A" rage="500"/>', "must be from 0 to 99"),
        (f'<werewolf name="{"A" * 121}"/>', "longer than 120"),
        (
            '<mortal name="A"><traitlist name="Health Levels"><trait name="Healthy" val="41"/>'
            "</traitlist></mortal>",
            "must be from 1 to 40",
        ),
    ],
)
def test_one_bad_character_is_left_out_with_the_cause(xml, cause):
    assert one(xml).newcomer is None
    assert cause in one(xml).left_out


@pytest.mark.parametrize(
    ("written", "breed"),
    [("", "homid"), (" lupus", "lupus"), ("Métis", "metis"), ("Metis (m)", "metis")],
)
def test_breed_is_free_text(written, breed):
    assert one(f'<werewolf name="A" breed="{written}"/>').newcomer.state.sheet.breed == breed
