from django.db import migrations, models

import larp.models.document


class Migration(migrations.Migration):
    dependencies = [
        ("larp", "0004_imported_files"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="blows",
            field=larp.models.document.DocumentField(null=True),
        ),
        migrations.AddField(
            model_name="character",
            name="side",
            field=models.CharField(
                blank=True,
                choices=[("allies", "Allies"), ("foes", "Foes"), ("neutral", "Neutral")],
                max_length=7,
            ),
        ),
        migrations.AlterField(
            model_name="entry",
            name="kind",
            field=models.CharField(
                choices=[
                    ("act", "Act"),
                    ("scene", "Scene"),
                    ("clock", "Clock"),
                    ("turn", "Turn"),
                    ("night", "Night"),
                    ("sheet", "Sheet"),
                    ("undo", "Undo"),
                    ("correction", "Correction"),
                    ("record", "Record"),
                ],
                max_length=12,
            ),
        ),
    ]
