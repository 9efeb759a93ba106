from larp.models.card import Card
from larp.models.character import Character, Reveal, Side
from larp.models.chronicle import Chronicle, PlayerEntries
from larp.models.copied import Copied
from larp.models.device import Device
from larp.models.foes import Encounter, EncounterLine, StatBlock
from larp.models.imported_file import ImportedFile
from larp.models.journal import Entry, EntryKind, Step
from larp.models.link import Link
from larp.models.member import Member, Role, User
from larp.models.night import Attendance, Night, NightScene
from larp.models.scar import BattleScar, Review, ScarEdit
from larp.models.scene import Moment, Phase, Scene
from larp.models.secret_key import SecretKey
from larp.models.visits import DismissedPapers, Papers, Stay
from larp.models.waiting import WaitingCommand

__all__ = [
    "Attendance",
    "BattleScar",
    "Card",
    "Character",
    "Chronicle",
    "Copied",
    "Device",
    "DismissedPapers",
    "Encounter",
    "EncounterLine",
    "Entry",
    "EntryKind",
    "ImportedFile",
    "Link",
    "Member",
    "Moment",
    "Night",
    "NightScene",
    "Papers",
    "Phase",
    "PlayerEntries",
    "Reveal",
    "Review",
    "Role",
    "ScarEdit",
    "Scene",
    "SecretKey",
    "Side",
    "StatBlock",
    "Stay",
    "Step",
    "User",
    "WaitingCommand",
]
