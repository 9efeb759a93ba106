from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


def revoke_doubtful_invitations(apps: Any, editor: Any) -> None:
    """They name no maker, so any that is older than someone's loss of access may be hers."""
    alias = editor.connection.alias
    losses = apps.get_model("larp", "Entry")._base_manager.filter(
        chronicle=models.OuterRef("chronicle"),
        kind="record",
        received_at__gte=models.OuterRef("made_at"),
        summary__regex=r"^<@.+> (was removed|was anonymised|is now storyteller)\.$",
    )
    links = apps.get_model("larp", "Link")._base_manager.using(alias)
    links.filter(models.Exists(losses), purpose="invitation").delete()


class Migration(migrations.Migration):
    dependencies = [
        ("larp", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="SignOut",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sign_in", models.CharField(db_index=True, max_length=32)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.AddField(
            model_name="link",
            name="maker",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="larp.member",
            ),
        ),
        migrations.AddField(
            model_name="link",
            name="member",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="larp.member",
            ),
        ),
        migrations.AddField(
            model_name="link",
            name="spent_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="link",
            name="spent_on",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="user",
            name="password_chosen_by",
            field=models.CharField(blank=True, editable=False, max_length=100),
        ),
        migrations.RunPython(revoke_doubtful_invitations, migrations.RunPython.noop),
    ]
