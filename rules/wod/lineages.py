"""What each kind of character calls its group and its descent."""

from rules.core.fields import Lineage

CHANGING_BREED = Lineage(pack="Pack", tribe="Tribe", auspice="Auspice")
KINDRED = Lineage(pack="Coterie", tribe="Clan", auspice="")
