"""The hand-built statements read and store exactly what the ORM would."""

from django.db import transaction
from django.forms import model_to_dict

from larp.models import Character, Chronicle, Member, Scene
from larp.play.transaction import raw_sql, unit_of_work


def test_each_read_agrees_with_the_orm(sept):
    sept.storyteller.does("hit", "Ash", lethal=2)
    chronicle, uuids = sept.chronicle, [sept.find("Ash").uuid, sept.find("Marta").uuid]
    for wanted, expected in (
        ({"uuid": uuids}, Character.objects.filter(uuid__in=uuids)),
        ({"id": [sept.member.pk]}, Member.objects.filter(pk=sept.member.pk)),
        ({"ended_at": None}, Scene.objects.filter(ended_at=None)),
    ):
        found = raw_sql.select_rows(expected.model, chronicle, **wanted)
        assert {row.uuid: model_to_dict(row) for row in found} == {
            row.uuid: model_to_dict(row) for row in expected
        }
        assert found
        assert raw_sql.select_rows(expected.model, Chronicle(pk=0), **wanted) == []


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
