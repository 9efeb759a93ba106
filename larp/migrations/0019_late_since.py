from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("larp", "0018_devices"),
    ]

    operations = [
        migrations.AddField(
            model_name="waitingcommand",
            name="late_since",
            field=models.PositiveBigIntegerField(null=True),
        ),
    ]
