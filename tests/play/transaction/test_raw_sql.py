"""The hand-built statement stores exactly what the ORM would."""

from django.db import transaction

from larp.models import Character, Chronicle, Scene
from larp.play.transaction import raw_sql, unit_of_work


def test_each_update_of_a_fight_agrees_with_the_orm(sept, monkeypatch):
    seen = set()

    def compared(rows, columns):
        if not rows:
            return
        table = type(rows[0]).objects
        with transaction.atomic():
            raw_sql.update_rows(rows, columns)
            ours = list(table.order_by("pk").values())
            transaction.set_rollback(True)
        table.bulk_update(rows, columns)
        assert ours == list(table.order_by("pk").values())
        seen.add(table.model)

    monkeypatch.setattr(unit_of_work, "update_rows", compared)
    sept.storyteller.does("hit", "Ash", "Brenna", lethal=2)
    sept.rage_heal()
    sept.next_round()
    sept.storyteller.does("end_scene")
    assert seen == {Character, Chronicle, Scene}
