import pytest
from hypothesis import given
from hypothesis import strategies as st

from larp.text.short_names import short_names

CASTS = {
    "a first name": {"Ash Runs-the-Ridge": "Ash", "Brenna Stormcaller": "Brenna"},
    "short already": {"Silent Jory": "Silent Jory", "Fomor 12": "Fomor 12"},
    "copies": {f"Black Spiral Dancer {number}": f"Dancer {number}" for number in (1, 2, 3)},
    "hidden copies": {f"Black Spiral Dancer {letter}": f"Dancer {letter}" for letter in "AB"},
    "the first copy unnumbered": {"Bane of the Hive": "Bane", "Bane of the Hive 2": "Bane 2"},
    "two kinds of copy": {"Black Spiral Dancer 1": "Spiral 1", "Pale Ghost Dancer 1": "Ghost 1"},
    "another Ash": {"Ash Runs-the-Ridge": "Runs-the-Ridge", "ash": "ash"},
    "one clan each": {"Camarilla Brujah": "Brujah", "Camarilla Gangrel": "Gangrel"},
    "a title": {"Father Tomas Reyes (NPC)": "Reyes", "The Night Manager": "Manager"},
    "one of a kind": {"Black Spiral Dancer": "Dancer"},
    "a deed name": {'Cub "Bites the Rain"': "Bites the Rain", "Ida Voss “Long Walk”": "Ida"},
    "no word her own": {
        "Ida Marie Voss": "Ida Marie Voss",
        "Ida Marie Voss-Lee Voss": "Voss-Lee",
    },
    "no words": {"?????????????!": "?????????????!", "": ""},
}
WORDS = st.sampled_from(["Ash", "ash", "Dancer", "Black Spiral", "the", '"Long Walk"', "1", "A"])


@pytest.mark.parametrize("cast", CASTS)
def test_a_cast_is_named(cast):
    assert short_names(list(CASTS[cast])) == CASTS[cast]


@given(st.sets(st.lists(WORDS, min_size=1, max_size=4).map(" ".join) | st.text()))
def test_names_that_differ_have_short_names_that_differ(names):
    assert len(set(short_names(names).values())) == len(names)
