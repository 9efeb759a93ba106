"""The dialogs that a page keeps for when there is no signal."""

from larp.dialogs.dialog import Dialog
from larp.taps.looking import SparesForm


class Spares(Dialog[SparesForm]):
    pass
