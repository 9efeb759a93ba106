import uuid

import django.db.models.deletion
from django.db import migrations, models

import larp.models.card
import larp.models.document


class Migration(migrations.Migration):
    dependencies = [
        ("larp", "0006_foes_and_encounters"),
    ]

    operations = [
        migrations.AddField(
            model_name="battlescar",
            name="gained_in",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name="battlescar",
            name="stored_claim",
            field=larp.models.document.DocumentField(null=True),
        ),
        migrations.AddField(
            model_name="character",
            name="arrived_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="character",
            name="guest",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="character",
            name="home",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name="character",
            name="stay",
            field=models.UUIDField(null=True),
        ),
        migrations.CreateModel(
            name="Papers",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("file", larp.models.document.DocumentField()),
                (
                    "code",
                    models.CharField(default=larp.models.card.new_code, max_length=12, unique=True),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="papers",
                        to="larp.character",
                    ),
                ),
                (
                    "chronicle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="papers",
                        to="larp.chronicle",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="larp.entry",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        fields=("chronicle", "uuid"), name="papers_uuid_in_chronicle"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Stay",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("papers_id", models.UUIDField(db_index=True, null=True)),
                ("traveller", models.UUIDField(null=True)),
                ("old_scars", larp.models.document.DocumentField(default=list)),
                ("sent", larp.models.document.DocumentField(null=True)),
                ("edition", models.PositiveIntegerField(default=0)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stays",
                        to="larp.character",
                    ),
                ),
                (
                    "chronicle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stays",
                        to="larp.chronicle",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="larp.entry",
                    ),
                ),
                (
                    "sending",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="larp.entry",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        fields=("chronicle", "uuid"), name="stay_uuid_in_chronicle"
                    )
                ],
            },
        ),
    ]
