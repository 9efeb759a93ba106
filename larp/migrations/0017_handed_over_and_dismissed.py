import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("larp", "0016_phone_codes"),
    ]

    operations = [
        migrations.AddField(
            model_name="stay",
            name="to_hand_over",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="DismissedPapers",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "chronicle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="dismissed_papers",
                        to="larp.chronicle",
                    ),
                ),
                (
                    "papers",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="larp.papers",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("chronicle", "papers"), name="papers_dismissed_once"
                    )
                ],
            },
        ),
    ]
