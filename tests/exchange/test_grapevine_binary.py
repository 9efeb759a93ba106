"""Binary files written here, byte by byte, and not by the reader's own table of layouts."""

from collections import Counter
from struct import pack

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from larp.exchange.found import FileError
from tests.exchange.reading import brought_in, candidates

XML = """<grapevine>
<werewolf name="Renée" tribe="Fianna" breed="Metis" auspice="Ahroun" pack="Night Shift" rank="Adren"
  rage="5" temprage="2" gnosis="4" tempgnosis="1" willpower="3" player="Zoë">
  <traitlist name="Physical"><trait name="Robust" val="2"/></traitlist>
  <traitlist name="Health Levels">
    <trait name="Healthy" val="3"/><trait name="Incapacitated"/>
  </traitlist>
  <traitlist name="Features"><trait name="Scar: Deep Scar" note="Klaive"/></traitlist>
  <traitlist name="Gifts"><trait name="Ahroun: Razor Claws" val="3" note="basic"/></traitlist>
  <traitlist name="Social"><trait name="Dignified" val="2"/></traitlist>
  <traitlist name="Abilities"><trait name="Lore: Garou" val="3"/></traitlist>
  <traitlist name="Equipment"><trait name="Klaive"/></traitlist>
</werewolf>
<mortal name="Marta" association="Ghoul" willpower="2" npc="yes"/>
</grapevine>"""


def shorts(*numbers):
    return pack(f"<{len(numbers)}h", *numbers)


def texts(*strings):
    return b"".join(shorts(len(each)) + each.encode("cp1252") for each in strings)


def blanks(count):
    return texts(*[""] * count)


def traits(name="", *items):
    return texts(name) + bytes(10) + shorts(len(items)) + b"".join(texts(*each) for each in items)


def common(player, npc):
    experience = bytes(8) + shorts(1) + bytes(16) + texts("A game") + bytes(8)
    about = bytes(6) + texts(player, "Active", "") + bytes(8) + blanks(1)
    return about + shorts(-npc) + bytes(8) + experience


WEREWOLF = b"".join(
    [
        shorts(3) + texts("Renée", "", "", "Fianna", "Metis", "Ahroun", "Adren", "Night Shift"),
        blanks(3) + shorts(0, 5, 2, 4, 1, 3, 3) + bytes(6 + 12) + common("Zoë", False),
        traits("Physical", ("Robust", "2", "")),
        traits("Health Levels", ("Healthy", "3", ""), ("Incapacitated", "1", "")),
        traits("Features", ("Scar: Deep Scar", "1", "Klaive")),
        traits("Gifts", ("Ahroun: Razor Claws", "3", "basic")),
        traits("Social", ("Dignified", "2", "")),
        traits("Abilities", ("Lore: Garou", "3", "")),
        traits("Equipment", ("Klaive", "1", "")),
        traits() * 13 + blanks(2),
    ]
)
MORTAL = b"".join(
    [
        shorts(4) + texts("Marta", "", "", "", "Ghoul", "", "") + shorts(2, 2) + bytes(6 * 4),
        common("", True) + traits() * 17 + blanks(3),
    ]
)
CHARACTERS = shorts(2) + WEREWOLF + MORTAL
EXCHANGE = texts("GVBE") + pack("<d", 3) + shorts(0, 0, 0, 0, 0) + CHARACTERS
GAME = b"".join(
    [
        texts("GVBG") + pack("<d", 3) + shorts(0) + blanks(7) + shorts(0, 0) + blanks(2),
        shorts(0) + blanks(2) + bytes(8) + shorts(0, 0, 0) + bytes(22) + traits() * 2,
        shorts(0) + CHARACTERS + b"later sections",
    ]
)


@pytest.mark.parametrize("data", [EXCHANGE, GAME], ids=["exchange", "game"])
def test_it_reads_as_the_xml_does(data):
    renee, marta = candidates(data)
    assert (renee.state.sheet.rage, renee.state.rage, len(renee.scars)) == (5, 2, 1)
    assert (renee.columns["player"], marta.columns["npc"]) == ("Zoë", True)
    assert (renee.state.sheet.gnosis, renee.state.sheet.known_gifts) == (4, ("Razor Claws",))
    assert brought_in(data) == brought_in(XML)


def test_a_vampires_coterie_is_her_pack_and_the_player_npc_is_nobody():
    nature = texts("Dee", "", "", "Brujah", "Anarch", "Night Owls", "Her sire") + shorts(9)
    pools = blanks(1) + shorts(14, 14, 3, 3) + bytes(12) + blanks(1) + bytes(4) + blanks(2)
    vampire = shorts(2) + nature + pools + common("NPC", False) + traits() * 20 + shorts(0)
    (dee,) = candidates(EXCHANGE.replace(CHARACTERS, shorts(1) + vampire + blanks(2)))
    assert dee.columns == {"pack": "Night Owls", "tribe": "Brujah", "npc": True}


def test_cut_anywhere_it_is_refused():
    for length in range(len(EXCHANGE)):
        with pytest.raises(FileError):
            candidates(EXCHANGE[:length])


def test_altered_it_is_read_or_refused_with_a_cause():
    outcomes = Counter()
    splices = st.tuples(st.integers(0, len(GAME)), st.integers(0, 2), st.binary(max_size=1))

    @settings(max_examples=1000)
    @given(st.sampled_from([EXCHANGE, GAME]), st.lists(splices, min_size=1, max_size=3))
    def holds(data, splices):
        for at, length, put in splices:
            data = data[:at] + put + data[at + length :]
        try:
            assert all(each.error or each.state.boxes for each in candidates(data))
            outcomes["read"] += 1
        except FileError:
            outcomes["refused"] += 1

    holds()
    assert min(outcomes["read"], outcomes["refused"]) > 100
