"""Declaring a round: who may, until when, and what becomes of it."""

from larp.live import declarations
from larp.live.snapshot import Snapshot


def test_smoke(fight):
    fight.player.does("declare", at=fight.find("Marta").seat, attack="Claws")
    fight.next_round()
    fight.player.does("declare_again")
    ash = fight.find("Ash")
    snapshot = Snapshot(ash.chronicle, sheets=[ash.pk])
    assert declarations.hers(snapshot, ash).now.name == "Marta"
    assert declarations.holding(snapshot, fight.scene.pk)
    assert '"attack":"Claws"' in fight.storyteller.board
