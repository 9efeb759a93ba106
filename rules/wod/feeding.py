"""Whether a vampire comes back from a downtime full of blood."""

from rules.core.fields import Flag


def has_fed(*, helpless: bool) -> Flag:
    """One who cannot hunt has a label of her own, so the choice for everyone does not feed her."""
    return Flag("fed", "Is fed while helpless") if helpless else Flag("fed", "Has fed", True)
