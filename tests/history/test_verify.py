from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from larp.models import BattleScar, Character, Scene, Step
from tests.snapshots import remembered


def verify():
    said = StringIO()
    try:
        call_command("verify", stdout=said)
    except CommandError:
        return False, said.getvalue()
    return True, said.getvalue()


@pytest.fixture
@remembered
def played(sept):
    first = sept.storyteller.does("hit", "Ash", preset="Gun")
    sept.next_round()
    sept.rage_heal()
    sept.admin.corrects("change", entry=first.uuid, who=[sept.find("Ash").uuid], preset="Claws")
    sept.storyteller.does("hit", "Marta", bashing=8)
    sept.storyteller.does("end:scar pending", "Marta", reason="Be kind")
    return sept


def delete(table, where):
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM larp_{table} WHERE {where}")


def tamper_with_state(sept):
    ash = sept.find("Ash")
    ash.stored_state["data"]["marks"] = ""
    ash.save()


def lose_a_step(sept):
    delete("step", f"place = 3 AND character_id = {sept.find('Ash').pk}")


def lose_a_scar(sept):
    delete("scaredit", "1 = 1")
    delete("battlescar", "1 = 1")


def test_played_and_corrected_data_is_in_order(played):
    assert verify() == (
        True,
        f"All is in order: 3 characters, {Step.objects.count()} steps, 2 scars.\n",
    )


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        (tamper_with_state, "Iron Lake, Ash: the current state is not the one"),
        (lose_a_step, "Ash: step 3 of"),
        (lose_a_step, "step 4 does not start"),
        (lambda s: Character.objects.update(stored_state={"v": 1, "data": 5}), "cannot be read"),
        (lambda s: Character.objects.update(stored_state={"v": 9, "data": {}}), "newer Scarbook"),
        (lose_a_scar, "is not in the log"),
        (lambda s: BattleScar.objects.update(chop="lost"), "does not have the grade that entry"),
        (
            lambda s: BattleScar.objects.update(grade="major"),
            "a value for grade that no recorded edit",
        ),
        (lambda s: BattleScar.objects.update(vanished=True), "is voided, but its entry stands"),
        (lambda s: BattleScar.objects.update(origin="forged"), "has no entry behind it"),
        (lambda s: Scene.objects.update(stored_moment={"v": 1, "data": {}}), "is not at the round"),
    ],
)
def test_damage_is_named(played, damage, named):
    damage(played)
    in_order, said = verify()
    assert not in_order
    assert named in said
