from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("larp", "0007_attendance_and_visits"),
    ]

    operations = [
        migrations.AddField(
            model_name="importedfile",
            name="source",
            field=models.TextField(blank=True, default=""),
        ),
    ]
