from typing import Any

from django.db import migrations

from larp.migrations import _nights_from_journal as nights_from_journal


def add_nights(apps: Any, schema_editor: Any) -> None:
    chronicles = apps.get_model("larp", "Chronicle").objects.using(schema_editor.connection.alias)
    for chronicle in chronicles.order_by("id"):
        nights_from_journal.add(apps, chronicle)


class Migration(migrations.Migration):
    dependencies = [("larp", "0009_nights")]

    operations = [migrations.RunPython(add_nights)]
