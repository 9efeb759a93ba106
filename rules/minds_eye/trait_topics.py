"""Totals, ties and retests in words, for any kind of character."""

from rules.core.topics import by_house
from rules.minds_eye.house import House

SUBJECTS = "declare lose_trait spend_trait regain_trait refresh_category challenge"


def paragraphs(house: House, powers: str, physical: str) -> tuple[str, ...]:
    """`physical` is whatever else adds to a Physical total."""
    return (
        f"Your total in a category is your unspent traits, plus what your {powers} add, less one "
        f"if you are Bruised or worse. A Physical total also counts {physical}.",
        by_house(
            house.ability_adds, "the Ability that retests it adds its level, or Dodge in defence."
        ),
        "Whoever is Wounded loses a tie, and some powers win one. Otherwise the higher total wins. "
        + by_house(
            house.equal_totals == "defender",
            "equal totals go to the defender.",
            "Equal totals are a draw.",
        ),
        "A Wounded challenger bids two traits." * house.wounded_bid_two,
        "Each side of a challenge bids a trait. "
        + by_house(
            house.lost_bids == "none",
            "no bid is lost.",
            "The loser loses it, and in a draw both do. Whoever relents loses none.",
        )
        + " With no trait left you cannot start a challenge, and must relent. Striking back uses "
        "your next action.",
        f"Up to {house.most_attackers} can attack one character in a single throw. The defender "
        "bids a trait for each, and can strike back at one of those who lost.",
        "You can retest once with an Ability, and once with each Merit or power that gives a "
        "retest. Willpower retests the defence of a Social or Mental challenge. With double the "
        "other’s total you can overbid: you lose your first bid, and bid one trait more.",
        "A lost trait, or a level of an Ability that is spent on a retest, is gone until it is "
        "refreshed. One Willpower refreshes one category of traits, once a night for each.",
    )
