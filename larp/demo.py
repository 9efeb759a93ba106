"""An invented sept in the middle of a fight. All of it is played through the write path."""

from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from larp.models import Character, Chronicle, Link, Member, Reveal, Role, Scene, User
from larp.play import acts, cast, chronicles, roster, scars, scenes
from larp.play.envelope import Envelope
from larp.play.write import Deed, write
from rules.commands import DAY, Command
from rules.minds_eye import MINDS_EYE, FrenzyTest, Hit, RageHeal, ScarChop, Shift
from rules.minds_eye.armor import WearArmor
from rules.minds_eye.pools import Refresh, Spend

# No account can be made with a space in its name, so this one is never taken.
STORYTELLER = "demo storyteller"
ASH, BRENNA, CINDER, DOV = "Ash Runs-the-Ridge", "Brenna Stormcaller", "Cinder", "Dov Greymantle"
ECHO, MARTA, JORY, GNAWS = "Echo-of-Rain", "Marta Okafor", "Silent Jory", "Gnaws-the-Moon"
SHEETS: dict[str, dict[str, Any]] = {
    ASH: {"breed": "homid", "rage": 5, "willpower": 4},
    BRENNA: {"breed": "homid", "rage": 5, "willpower": 4, "extra_healthy": 1},
    CINDER: {"breed": "metis", "rage": 4, "willpower": 3},
    DOV: {"breed": "lupus", "rage": 4, "willpower": 5},
    ECHO: {"breed": "lupus", "rage": 3, "willpower": 3},
    MARTA: {"kind": "human", "willpower": 3},
    JORY: {"breed": "homid", "rage": 2, "willpower": 6},
    GNAWS: {"breed": "metis", "rage": 7, "willpower": 5},
}
TRAITS = ("Robust", "Robust", "Tireless", "Rugged")


@transaction.atomic
def fresh_links() -> tuple[Link, Link]:
    """A storyteller's and a player's. The chronicle is made the first time."""
    chronicle = Chronicle.objects.filter(is_demo=True).first() or _play()
    link = partial(Link.objects.create, purpose=Link.Purpose.DEMO, chronicle=chronicle)
    hero = chronicle.characters.filter(copy_of="").order_by("retired", "id")[0]
    return link(user=_storyteller(chronicle)), link(card=hero.card)


def _storyteller(chronicle: Chronicle | None = None) -> User:
    """She is put back if someone has removed her since."""
    no_password = {"first_name": "Demo storyteller", "password": make_password(None)}
    user, _ = User.objects.get_or_create(username=STORYTELLER, defaults=no_password)
    if chronicle:
        admin = {"name": user.name, "role": Role.ADMIN, "removed": False}
        chronicle.members.update_or_create(user=user, defaults=admin)
    return user


class _Table:
    def __init__(self, member: Member) -> None:
        self.member, self.chronicle = member, member.chronicle
        self.scene: Scene | None = None
        self.when: datetime | None = timezone.now() - timedelta(days=28)

    def write(self, deed: Deed, **envelope: Any) -> None:
        scene = self.scene.uuid if self.scene else None
        write(
            Envelope(self.chronicle.pk, self.member.pk, scene=scene, made_at=self.when, **envelope),
            deed,
        )

    def find(self, name: str) -> Character:
        return self.chronicle.characters.get(name=name)

    def do(self, name: str, *commands: Command) -> None:
        uuid = self.find(name).uuid
        for command in commands:
            self.write(lambda draft, c=command: acts.apply(draft, draft.characters([uuid]), c))  # type: ignore[misc]

    def start(self, name: str, *names: str) -> None:
        self.write(partial(scenes.start_scene, name=name))
        self.scene = self.chronicle.scenes.get(name=name)
        self.add(cast.Shown(Reveal.WORDS), *names)

    def add(self, shown: cast.Shown, *names: str) -> None:
        self.write(partial(cast.add, uuids=[self.find(name).uuid for name in names], shown=shown))

    def name_newest_scar(self, name: str, description: str) -> None:
        uuid = self.chronicle.scars.latest("id").uuid
        self.write(
            partial(scars.amend, uuid=uuid, columns={"name": name, "description": description})
        )


def _play() -> Chronicle:
    user = _storyteller()
    table = _Table(
        chronicles.found(user, MINDS_EYE.key, name="Sept of the Iron Lake", is_demo=True)
    )
    newcomers = [
        roster.Newcomer(
            name,
            MINDS_EYE.new_state({**sheet, "physical_traits": TRAITS}),
            pack="" if name in (MARTA, GNAWS) else "Ridge Runners",
            npc=name == GNAWS,
        )
        for name, sheet in SHEETS.items()
    ]
    table.write(partial(roster.create, newcomers=newcomers))
    _last_month(table)
    table.when = None
    _tonight(table)
    return table.chronicle


def _last_month(table: _Table) -> None:
    table.start("The old pumping station", ASH, CINDER, DOV)
    table.write(scenes.start_fight)
    claws, calm = Hit(aggravated=2, source="Claws"), FrenzyTest(frenzied=False)
    table.do(ASH, Shift("crinos"), *[claws] * 4, RageHeal(), ScarChop("tied"), calm)
    table.name_newest_scar("Torn ear", "The left ear ends in three ragged points.")
    table.do(DOV, Shift("hispo"), *[claws] * 5, RageHeal(), ScarChop("lost"), calm)
    table.name_newest_scar("Blind eye", "A claw took the right eye. It has healed white.")
    table.write(scenes.end_fight)
    table.do(DOV, ScarChop("won", "fight"))
    table.write(partial(scenes.pass_time, seconds=28 * DAY))
    for name in (ASH, DOV):
        table.do(name, Refresh())
    table.write(scenes.end_scene)


def _tonight(table: _Table) -> None:
    table.start("Ambush at the quarry", *(name for name in SHEETS if name != GNAWS))
    table.add(cast.Shown(Reveal.HIDDEN), GNAWS)
    shown = cast.Shown(Reveal.NAME)
    table.write(
        partial(cast.add_minor_npcs, name="Fomor", count=7, sheet={"kind": "other"}, shown=shown)
    )
    table.do(BRENNA, Shift("crinos"))
    table.do(DOV, WearArmor("barrier", 1, "Spirit ward"), WearArmor("clothing", 2, "Hide"))
    table.do(JORY, Shift("glabro"))
    table.do(MARTA, WearArmor("clothing", 1, "Vest"))
    table.write(scenes.start_fight)

    gun, claws = Hit(lethal=2, source="Gun"), Hit(aggravated=2, source="Claws")
    table.do(CINDER, *[claws] * 4, RageHeal(), ScarChop("won"), FrenzyTest(frenzied=True))
    table.do("Fomor 6", gun, *[claws] * 4)
    table.write(scenes.next_round, round=1)
    table.do("Fomor 1", claws, claws)
    table.do(ECHO, gun, Hit(bashing=1, source="Fist"), gun, Hit(bashing=1, source="Fist"))
    table.do(GNAWS, claws)
    table.write(scenes.next_round, round=2)
    table.do("Fomor 4", gun, claws, gun)
    table.do(BRENNA, gun, Hit(bashing=1, source="Fist"))
    table.do(ASH, Spend("rage"), gun, claws)
    table.do(MARTA, gun)
