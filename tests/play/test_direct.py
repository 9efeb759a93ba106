"""The hand-built statements store exactly what the ORM would."""

from django.db import transaction

from larp.models import Character, Chronicle, Entry, Scene, Step
from larp.play import books


def bulk_create(rows):
    if rows:
        type(rows[0]).objects.bulk_create(rows)


def bulk_update(rows, columns):
    if rows:
        type(rows[0]).objects.bulk_update(rows, columns)


def test_each_statement_of_a_fight_agrees_with_the_orm(sept, monkeypatch):
    seen = set()

    def stored(model):
        """PostgreSQL never gives a rolled-back id again."""
        return [{**row, "id": None} for row in model.objects.order_by("pk").values()]

    def compared(ours, theirs):
        def both(rows, *columns):
            if not rows:
                return
            model, keys = type(rows[0]), [row.pk for row in rows]
            with transaction.atomic():
                theirs(rows, *columns)
                expected = stored(model)
                transaction.set_rollback(True)
            for row, key in zip(rows, keys, strict=True):
                row.pk = key
            ours(rows, *columns)
            assert stored(model) == expected
            assert model.objects.filter(pk__in=[row.pk for row in rows]).count() == len(rows)
            seen.add(model)

        return both

    monkeypatch.setattr(books, "insert_rows", compared(books.insert_rows, bulk_create))
    monkeypatch.setattr(books, "update_rows", compared(books.update_rows, bulk_update))
    sept.storyteller.does("hit", "Ash", "Brenna", lethal=2)
    sept.rage_heal()
    sept.next_round()
    sept.storyteller.does("end_scene")
    assert seen == {Character, Chronicle, Entry, Scene, Step}
