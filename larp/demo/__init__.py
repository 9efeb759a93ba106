"""Invented chronicles, one for each way of playing. The printed links lead to the sept."""

from functools import partial

from django.contrib.auth.hashers import make_password
from django.db import transaction

from larp.demo import docks, refinery, sept
from larp.demo.table import Table
from larp.models import Chronicle, Link, Role, User
from larp.play.admin import chronicles

# No account can be made with a space in its name, so this one is never taken.
STORYTELLER = "demo storyteller"


@transaction.atomic
def fresh_links() -> tuple[Link, Link]:
    """A storyteller's and a player's. Each chronicle is made the first time."""
    no_password = {"first_name": "Demo storyteller", "password": make_password(None)}
    user, _ = User.objects.get_or_create(username=STORYTELLER, defaults=no_password)
    made = []
    for demo in (sept, docks, refinery):
        chronicle = Chronicle.objects.filter(is_demo=True, system_key=demo.SYSTEM.key).first()
        if chronicle is None:
            member = chronicles.found(user, demo.SYSTEM.key, name=demo.NAME, is_demo=True)
            demo.play(Table(member))
            chronicle = member.chronicle
        # She is put back if someone has removed her since.
        admin = {"name": user.name, "role": Role.ADMIN, "removed": False}
        chronicle.members.update_or_create(user=user, defaults=admin)
        made.append(chronicle)
    link = partial(Link.objects.create, purpose=Link.Purpose.DEMO, chronicle=made[0])
    hero = made[0].characters.filter(copy_of="").order_by("retired", "id")[0]
    return link(user=user), link(card=hero.card)
