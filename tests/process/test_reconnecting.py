"""A viewer who comes back is sent only what she lacks, and only if she may still see it."""

import re
from contextlib import closing
from itertools import islice

from tests.process.cluster import hit
from tests.process.visitor import Visitor


def first_lines(visitor, drawn=""):
    with visitor.stream("GET", visitor.stream_path, headers={"Scarbook-Drawn": drawn}) as stream:
        return f"{stream.status_code} " + " ".join(islice(stream.iter_lines(), 2))


def test_only_a_changed_page_is_sent_again_and_a_replaced_card_is_turned_away(serve):
    server = serve("--demo")
    with (
        closing(Visitor(server, "Storyteller")) as storyteller,
        closing(Visitor(server, "Player")) as player,
    ):
        with player.stream("GET", player.stream_path) as stream:
            lines = stream.iter_lines()
            next(lines)
            hit(storyteller, "Ash", "Fist")
            next(line for line in lines if "Fist" in line)
            drawn = next(filter(None, (re.match(r"data: \d+ (\w+)", each) for each in lines)))[1]

        hit(storyteller, "Gnaws", "Fist")
        assert re.fullmatch(rf"200 event: beat data: \d+ {drawn}", first_lines(player, drawn))
        hit(storyteller, "Ash", "Knife")
        assert "Knife: 1 lethal" in first_lines(player, drawn)

        card = player.page.url.path.replace("sheets", "characters") + "card/replace/"
        storyteller.post(card, headers=storyteller.csrf)
        assert first_lines(player) == "200 event: barred data:"
        assert first_lines(player).startswith("403")
