"""A challenge between players, as their phones send it."""

from tests.challenges import CLAWS

BARE = {"attacking_attack": ""}


def entering(sept, at="Brenna", **more):
    """The fields of `own_challenge`, in the round that play is in."""
    moment = {"fight": sept.moment.fight, "round": sept.moment.round}
    return {"at": sept.find(at).seat, "result": "won", **CLAWS, **moment, **more}


def enters(sept, at="Brenna", by=None, **more):
    """Returns its waiting row."""
    (by or sept.player).does("own_challenge", **entering(sept, at, **more))
    return sept.chronicle.waiting.latest("id")


def agrees(sept, duel, by=None, **more):
    return (by or sept.rival).does("answer_duel", request=duel.uuid, **more)
