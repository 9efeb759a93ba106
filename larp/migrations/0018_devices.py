import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("larp", "0017_handed_over_and_dismissed"),
    ]

    operations = [
        migrations.CreateModel(
            name="Device",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sign_in", models.CharField(max_length=32)),
                (
                    "kind",
                    models.CharField(
                        choices=[("phone", "Phone"), ("tablet", "Tablet"), ("laptop", "Laptop")],
                        max_length=8,
                    ),
                ),
                (
                    "page",
                    models.CharField(
                        choices=[("open", "Open"), ("hidden", "Hidden"), ("closed", "Closed")],
                        max_length=8,
                    ),
                ),
                ("unsent", models.PositiveSmallIntegerField()),
                ("reported_at", models.PositiveBigIntegerField()),
                ("heard_at", models.DateTimeField()),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="devices",
                        to="larp.member",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("member", "sign_in"), name="one_device_each_sign_in"
                    )
                ],
            },
        ),
    ]
