"""The binary form's records, field by field.

A field is `[count]kind[:attribute][@first version][<version that dropped it]`. The kinds are
H and I (16- and 32-bit integers), F and D (floats), S (text), P (a pool, permanent and
temporary), L (a trait list), N (an H that is kept as a number, not as yes or no), and the names
below. In brackets, a count comes first in the file.
"""

RECORDS = {
    "GVBE": "[calendar]@2.395 [settings]@2.397 [award]@2.397 [template]@2.397 [player]",
    "GVBG": "H 7S 2H H@2.396<2.397 2S@2.397 H@2.397 S@2.399 S calendar [award]@2.397 "
    "[template]@2.397 settings@2.396 [player]",
    "calendar": "D@2.395 [day]",
    "day": "D 3S",
    "settings": "10H H@2.397 2L",
    "award": "H S I F S",
    "template": "S H 3S",
    "player": "5S S@2.397 H<2.397 D xp 2S",
    "xp": "2F [entry]",
    "entry": "D F I S 2F",
    "boon": "2S H D S",
    "common": "3H@2.397 S:player S:status S D@2.397 S<2.397 S H:npc D xp",
    "end": "S@2.397 S",
    "shifter": "H P:rage P:gnosis P:willpower 3H@2.395 3F common 19L L@2.395 end",
}

_VARIOUS = "various", "S:name 6S S@2.397 common 13L L@2.395 S end"

# By the code before each. The program's source gives 9 for various, and its files have 1.
CHARACTERS = {
    1: _VARIOUS,
    2: (
        "vampire",
        "S:name 2S S:clan S S:coterie@2.395 S@2.399 N:generation S P:blood P:willpower 3P S P "
        "2S@2.399 common 19L L@2.395 [boon]@2.399 end",
    ),
    3: ("werewolf", "S:name 2S S:tribe S:breed S:auspice S:rank S:pack 3S shifter"),
    4: (
        "mortal",
        "S:name 3S S:association S@2.399 S P:willpower 4P P:blood P common 16L L@2.395 S end",
    ),
    5: ("changeling", "S:name 8S 2P P:willpower common 16L L@2.395 S end"),
    6: ("wraith", "S:name I 5S S:rank 2P P:willpower 2S P common 10L 6S 4L L@2.395 S L S"),
    7: ("mage", "S:name 6S S:rank P:willpower 3P common 17L L@2.395 S end"),
    8: ("fera", "S:name 2S S:fera S:breed S:auspice S:rank S:pack 2S shifter"),
    9: _VARIOUS,
    10: ("mummy", "S:name 3S P:willpower 7P common 18L L@2.395 S end"),
    11: ("kueijin", "S:name 7S 6P P:willpower common 17L L@2.395 end"),
    12: ("hunter", "S:name 5S P P:willpower 3P common 16L end"),
    13: ("demon", "S:name 4S 2P P:willpower 3P common 16L end"),
}

# Pools gained a temporary value, and `common` its present shape. These two always had both.
PAIRED_POOLS_SINCE = 2.397
ALWAYS_PAIRED = ("hunter", "demon")
