from typing import Any

from django.db import migrations, models

from larp.migrations import _figures_from_effects as figures_from_effects


def add_figures(apps: Any, schema_editor: Any) -> None:
    for each in apps.get_model("larp", "Chronicle").objects.using(schema_editor.connection.alias):
        figures_from_effects.add(each, each.system_key)


class Migration(migrations.Migration):
    dependencies = [
        ("larp", "0013_duels"),
    ]

    operations = [
        migrations.AddField(
            model_name="battlescar",
            name="applies_when",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name="battlescar",
            name="category",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AddField(
            model_name="battlescar",
            name="traits_down",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.RunPython(add_figures, migrations.RunPython.noop),
    ]
