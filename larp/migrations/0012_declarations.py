from django.db import migrations

import larp.models.document


class Migration(migrations.Migration):
    dependencies = [
        ("larp", "0011_sign_in_backend"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="stored_declaration",
            field=larp.models.document.DocumentField(null=True),
        ),
    ]
