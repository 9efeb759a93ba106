from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("larp", "0015_copied"),
    ]

    operations = [
        migrations.AlterField(
            model_name="link",
            name="purpose",
            field=models.CharField(
                choices=[
                    ("set_up", "Set Up"),
                    ("invitation", "Invitation"),
                    ("demo", "Demo"),
                    ("reset", "Reset"),
                    ("phone", "Phone"),
                ],
                max_length=12,
            ),
        ),
    ]
