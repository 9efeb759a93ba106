import pytest

from larp.exchange.found import LARGEST_FILE, MOST_ROWS, FileError
from rules.minds_eye.track import STANDARD_TRACK
from tests.exchange.reading import candidates


def one(xml):
    return candidates(f"<grapevine>{xml}</grapevine>".encode())[0]


def test_a_werewolf_keeps_her_own_breed_pools_and_track(sept_file):
    rook = candidates(sept_file.read_bytes())[0]
    state = rook.state
    assert (state.sheet.breed, state.sheet.rage, state.rage, state.willpower) == ("homid", 4, 2, 3)
    assert state.boxes == ("Healthy", *STANDARD_TRACK)
    assert rook.notes == ["Track kept as written: no box added for Huge Size or Get of Fenris."]


def test_fera_are_shifters_mortals_are_humans_and_vampires_are_vampires(sept_file):
    _, mudbank, renee, landlord = candidates(sept_file.read_bytes())
    assert (mudbank.state.sheet.breed, mudbank.state.boxes) == ("lupus", STANDARD_TRACK)
    assert "No health levels listed, so the standard track is used." in mudbank.notes
    assert "Stamina" not in " ".join(mudbank.notes)
    assert (renee.found.name, renee.state.human) == ("Renée O’Dell", True)
    assert (landlord.state.sheet.kind, landlord.state.boxes[-1]) == ("vampire", "Torpor")


def test_scars_come_in_and_deformities_do_not():
    features = ("Scar: Superficial Scar", "Metis: Madness", "Battle Scar: Missing Eye")
    traits = "".join(f'<trait name="{name}"/>' for name in features)
    found = one(f'<werewolf name="A"><traitlist name="Features">{traits}</traitlist></werewolf>')
    assert [scar.values["name"] for scar in found.scars] == ["Superficial Scar", "Missing Eye"]


@pytest.mark.parametrize(
    ("written", "boxes", "note"),
    [
        (["Healthy"], ("Healthy", "Incapacitated", "Mortally Wounded"), "It stops short"),
        (["Healthy"] * 41, STANDARD_TRACK, "Over 40 health levels"),
        ([*STANDARD_TRACK, "Chimeralical: Healthy"], STANDARD_TRACK, "chimerical track"),
        (
            ["Bruised - Free: Troll", "Healthy", "Incapacitated"],
            ("Healthy", "Bruised", "Incapacitated"),
            "usual order",
        ),
    ],
)
def test_an_odd_track_is_mended_and_the_preview_says_so(written, boxes, note):
    traits = "".join(f'<trait name="{name}"/>' for name in written)
    found = one(f'<mortal name="A"><traitlist name="Health Levels">{traits}</traitlist></mortal>')
    assert found.state.boxes == boxes
    assert note in " ".join(found.notes)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it_reads_the_same(sept_file, encoding):
    source = sept_file.read_text("utf-8")
    assert candidates(source.replace("\n", "\r\n").encode(encoding)) == candidates(source.encode())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"%PDF-1.7", "a PDF"),
        (b"\x04\x00GVBE\x00\x00", "cut short"),
        (b"\x04\x00GVBM\x00\x00", "menu file"),
        (b"<grapevine>" + b"<a>" * 20, "limit of 20 deep"),
        (b"<grapevine>" + b"<mage/>" * (MOST_ROWS + 1), "limit of 20,000 characters"),
        (b"<html></html>", "starts with <html>"),
        (b"<grapevine><werewolf", "damaged or cut short"),
        (b"<grapevine><player/></grapevine>", "holds no characters"),
        (b'<!DOCTYPE a [<!ENTITY b "c">]><grapevine>&b;</grapevine>', "XML entities"),
        (b" " * (LARGEST_FILE + 1), "over the limit of 20 MB"),
    ],
    ids=range(11),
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
    ],
)
def test_one_bad_character_is_left_out_with_the_cause(xml, cause):
    assert not one(xml).applies
    assert cause in one(xml).error


@pytest.mark.parametrize(
    ("written", "breed"),
    [("", "homid"), (" lupus", "lupus"), ("Métis", "metis"), ("Metis (m)", "metis")],
)
def test_breed_is_free_text(written, breed):
    assert one(f'<werewolf name="A" breed="{written}"/>').state.sheet.breed == breed
