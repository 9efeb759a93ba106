from django.db import migrations, models

STAGES = [(each, each.title()) for each in ("asked", "unasked", "agreed", "disputed")]


class Migration(migrations.Migration):
    dependencies = [
        ("larp", "0012_declarations"),
    ]

    operations = [
        migrations.AddField(
            model_name="waitingcommand",
            name="stage",
            field=models.CharField(blank=True, choices=STAGES, max_length=8),
        ),
        migrations.AddField(
            model_name="waitingcommand",
            name="asker_name",
            field=models.CharField(blank=True, max_length=120),
        ),
        migrations.AddField(
            model_name="waitingcommand",
            name="echo",
            field=models.BooleanField(default=False),
        ),
        # Any card that there is already may be on a phone.
        migrations.AddField(
            model_name="card",
            name="used",
            field=models.BooleanField(default=True),
        ),
        migrations.AlterField(
            model_name="card",
            name="used",
            field=models.BooleanField(default=False),
        ),
    ]
