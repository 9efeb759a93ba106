import uuid

import django.contrib.auth.models
import django.contrib.auth.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import larp.models.card
import larp.models.document
import larp.models.link


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Character",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("name", models.CharField(max_length=120)),
                ("pack", models.CharField(blank=True, max_length=80)),
                ("tribe", models.CharField(blank=True, max_length=80)),
                ("auspice", models.CharField(blank=True, max_length=80)),
                ("npc", models.BooleanField(default=False, verbose_name="NPC")),
                ("retired", models.BooleanField(default=False)),
                ("copy_of", models.CharField(blank=True, max_length=120)),
                ("copy_number", models.PositiveIntegerField(default=0)),
                ("stored_state", larp.models.document.DocumentField()),
                ("places", models.PositiveIntegerField(default=0)),
                ("revision", models.PositiveBigIntegerField(default=0)),
                ("last_hit", larp.models.document.DocumentField(null=True)),
                ("position", models.PositiveIntegerField(default=0)),
                (
                    "reveal",
                    models.CharField(
                        choices=[
                            ("hidden", "Hidden"),
                            ("name", "Name only"),
                            ("words", "State in words"),
                            ("track", "Full track"),
                        ],
                        default="name",
                        max_length=6,
                    ),
                ),
                ("alias", models.CharField(blank=True, max_length=80)),
                ("seat", models.UUIDField(default=uuid.uuid4)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Chronicle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("system_key", models.CharField(max_length=30)),
                ("time_zone", models.CharField(default="UTC", max_length=64)),
                ("stored_house", larp.models.document.DocumentField()),
                ("stored_presets", larp.models.document.DocumentField(default=dict)),
                (
                    "player_entries",
                    models.CharField(
                        choices=[
                            ("at_once", "Apply at once"),
                            ("wait", "Wait for approval"),
                            ("off", "Are off: players only watch"),
                        ],
                        default="at_once",
                        max_length=10,
                    ),
                ),
                ("is_demo", models.BooleanField(default=False)),
                ("revision", models.PositiveBigIntegerField(default=0)),
                ("epoch", models.PositiveBigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="SecretKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("value", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "A user with that username already exists."},
                        help_text="Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.",
                        max_length=150,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                        verbose_name="username",
                    ),
                ),
                (
                    "first_name",
                    models.CharField(blank=True, max_length=150, verbose_name="first name"),
                ),
                (
                    "last_name",
                    models.CharField(blank=True, max_length=150, verbose_name="last name"),
                ),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="date joined"
                    ),
                ),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "user",
                "verbose_name_plural": "users",
                "abstract": False,
            },
            managers=[
                ("objects", django.contrib.auth.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="Card",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(default=larp.models.card.new_code, max_length=12, unique=True),
                ),
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="card",
                        to="larp.character",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="character",
            name="chronicle",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="characters",
                to="larp.chronicle",
            ),
        ),
        migrations.CreateModel(
            name="Link",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "purpose",
                    models.CharField(
                        choices=[
                            ("set_up", "Set Up"),
                            ("invitation", "Invitation"),
                            ("demo", "Demo"),
                            ("reset", "Reset"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=larp.models.link.new_token, max_length=40, unique=True
                    ),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "role",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("admin", "Admin"),
                            ("storyteller", "Storyteller"),
                            ("player", "Player"),
                        ],
                        max_length=12,
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=80)),
                (
                    "card",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="larp.card",
                    ),
                ),
                (
                    "chronicle",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="links",
                        to="larp.chronicle",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("name", models.CharField(blank=True, max_length=150)),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("admin", "Admin"),
                            ("storyteller", "Storyteller"),
                            ("player", "Player"),
                        ],
                        max_length=12,
                    ),
                ),
                ("removed", models.BooleanField(default=False)),
                (
                    "chronicle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="larp.chronicle",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("number", models.PositiveBigIntegerField()),
                ("position", models.TextField()),
                ("key", models.CharField(max_length=64)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("act", "Act"),
                            ("scene", "Scene"),
                            ("clock", "Clock"),
                            ("night", "Night"),
                            ("sheet", "Sheet"),
                            ("undo", "Undo"),
                            ("correction", "Correction"),
                            ("record", "Record"),
                        ],
                        max_length=12,
                    ),
                ),
                ("summary", models.TextField(blank=True)),
                ("reason", models.TextField(blank=True)),
                ("echo", models.BooleanField(default=False)),
                ("made_at", models.DateTimeField()),
                ("received_at", models.DateTimeField()),
                ("moment_before", larp.models.document.DocumentField(null=True)),
                ("moment_after", larp.models.document.DocumentField(null=True)),
                ("house", larp.models.document.DocumentField()),
                ("changes", larp.models.document.DocumentField(default=dict)),
                (
                    "chronicle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="larp.chronicle",
                    ),
                ),
                (
                    "corrects",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="corrections",
                        to="larp.entry",
                    ),
                ),
                (
                    "asked_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="larp.member",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="larp.member",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="character",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="characters",
                to="larp.member",
            ),
        ),
        migrations.CreateModel(
            name="BattleScar",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("origin", models.CharField(max_length=80)),
                ("cause", models.CharField(max_length=30)),
                ("gained_at", models.DateTimeField()),
                ("revision", models.PositiveBigIntegerField(default=0)),
                ("played_grade", models.CharField(blank=True, max_length=30)),
                ("chop", models.CharField(blank=True, max_length=30)),
                ("own_chop", models.BooleanField(default=False)),
                ("overruled", models.BooleanField(default=False)),
                ("revived", models.BooleanField(default=False)),
                ("vanished", models.BooleanField(default=False)),
                ("grade", models.CharField(blank=True, max_length=30)),
                ("name", models.CharField(blank=True, max_length=80)),
                ("description", models.TextField(blank=True)),
                ("effect", models.TextField(blank=True)),
                ("glory", models.PositiveSmallIntegerField(null=True)),
                ("proposed_name", models.CharField(blank=True, max_length=80)),
                ("proposed_description", models.TextField(blank=True)),
                ("healed", models.BooleanField(default=False)),
                ("voided", models.BooleanField(default=False)),
                (
                    "review",
                    models.CharField(
                        choices=[
                            ("pending", "To review"),
                            ("queried", "Queried"),
                            ("approved", "Approved"),
                        ],
                        default="pending",
                        max_length=10,
                    ),
                ),
                ("self_approved", models.BooleanField(default=False)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scars",
                        to="larp.character",
                    ),
                ),
                (
                    "chronicle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scars",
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
                    "last_entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="larp.entry",
                    ),
                ),
                (
                    "recorded_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="larp.member",
                    ),
                ),
                (
                    "storyteller",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="larp.member",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ScarEdit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("played", "Recorded in play"),
                            ("corrected", "Changed by a correction"),
                            ("added", "Added by hand"),
                            ("amended", "Amended"),
                            ("proposed", "Proposed"),
                            ("healed", "Healed"),
                            ("voided", "Voided"),
                            ("restored", "Restored"),
                            ("approved", "Approved"),
                            ("queried", "Queried"),
                            ("replied", "Replied"),
                        ],
                        max_length=10,
                    ),
                ),
                ("changes", larp.models.document.DocumentField()),
                ("remark", models.TextField(blank=True)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="larp.entry",
                    ),
                ),
                (
                    "scar",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="edits",
                        to="larp.battlescar",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Scene",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("name", models.CharField(max_length=80)),
                ("stored_moment", larp.models.document.DocumentField()),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(null=True)),
                ("anchored_at", models.DateTimeField(null=True)),
                ("due_at", models.DateTimeField(null=True)),
                ("watched_at", models.DateTimeField(null=True)),
                (
                    "chronicle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scenes",
                        to="larp.chronicle",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="entry",
            name="left_scene",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="larp.scene",
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="scene",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="entries",
                to="larp.scene",
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="scene",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="cast",
                to="larp.scene",
            ),
        ),
        migrations.AddField(
            model_name="battlescar",
            name="scene",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="scars",
                to="larp.scene",
            ),
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.PositiveIntegerField()),
                ("command", larp.models.document.DocumentField(null=True)),
                ("void", models.BooleanField(default=False)),
                (
                    "edit",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("voided", "Voided"),
                            ("dropped", "Dropped"),
                            ("amended", "Amended"),
                            ("added", "Added"),
                            ("inserted", "Inserted"),
                            ("restored", "Restored"),
                        ],
                        max_length=8,
                    ),
                ),
                ("before", larp.models.document.DocumentField(null=True)),
                ("after", larp.models.document.DocumentField(null=True)),
                ("stored_notes", larp.models.document.DocumentField(null=True)),
                ("stored_scars", larp.models.document.DocumentField(null=True)),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="larp.character",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="larp.entry",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="outcomes",
                        to="larp.entry",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="character",
            name="last_step",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="larp.step",
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="own_step",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="larp.step",
            ),
        ),
        migrations.CreateModel(
            name="WaitingCommand",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("key", models.CharField(max_length=64)),
                ("target_name", models.CharField(max_length=120)),
                ("label", models.CharField(max_length=700)),
                ("command", larp.models.document.DocumentField()),
                ("reason", models.TextField(blank=True)),
                ("fight", models.IntegerField(null=True)),
                ("round", models.IntegerField(null=True)),
                ("made_at", models.DateTimeField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("approved", "Approved"),
                            ("declined", "Declined"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("unread", models.BooleanField(default=False)),
                (
                    "asker",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="larp.character",
                    ),
                ),
                (
                    "chronicle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="waiting",
                        to="larp.chronicle",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="larp.member",
                    ),
                ),
                (
                    "scene",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="larp.scene",
                    ),
                ),
                (
                    "target",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="larp.character",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                fields=("chronicle", "uuid"), name="member_uuid_in_chronicle"
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                fields=("chronicle", "user"), name="one_membership_each"
            ),
        ),
        migrations.AddIndex(
            model_name="scene",
            index=models.Index(
                fields=["chronicle", "ended_at"], name="larp_scene_chronic_249b1f_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="scene",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="scenes_due"
            ),
        ),
        migrations.AddConstraint(
            model_name="scene",
            constraint=models.UniqueConstraint(
                fields=("chronicle", "uuid"), name="scene_uuid_in_chronicle"
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("kind", "night")), fields=["chronicle"], name="nights"
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["scene", "number"], name="larp_entry_scene_i_190cbb_idx"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("chronicle", "uuid"), name="entry_uuid_in_chronicle"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("chronicle", "key"), name="a_key_applies_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("chronicle", "number"), name="entries_are_in_order"
            ),
        ),
        migrations.AddIndex(
            model_name="battlescar",
            index=models.Index(
                fields=["chronicle", "gained_at"], name="larp_battle_chronic_4dd453_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="battlescar",
            constraint=models.UniqueConstraint(
                fields=("chronicle", "uuid"), name="battlescar_uuid_in_chronicle"
            ),
        ),
        migrations.AddConstraint(
            model_name="battlescar",
            constraint=models.UniqueConstraint(
                fields=("character", "origin", "cause"), name="scar_identity"
            ),
        ),
        migrations.AddIndex(
            model_name="step",
            index=models.Index(fields=["character", "place"], name="larp_step_charact_dbaac4_idx"),
        ),
        migrations.AddIndex(
            model_name="step",
            index=models.Index(
                condition=models.Q(("stored_scars__isnull", False)),
                fields=["character"],
                name="steps_with_scars",
            ),
        ),
        migrations.AddIndex(
            model_name="character",
            index=models.Index(
                fields=["chronicle", "revision"], name="larp_charac_chronic_5bd9bf_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.UniqueConstraint(
                fields=("chronicle", "uuid"), name="character_uuid_in_chronicle"
            ),
        ),
        migrations.AddIndex(
            model_name="waitingcommand",
            index=models.Index(
                fields=["chronicle", "status"], name="larp_waitin_chronic_e9c035_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="waitingcommand",
            constraint=models.UniqueConstraint(
                fields=("chronicle", "uuid"), name="waitingcommand_uuid_in_chronicle"
            ),
        ),
        migrations.AddConstraint(
            model_name="waitingcommand",
            constraint=models.UniqueConstraint(
                fields=("chronicle", "key", "target"), name="a_key_waits_once"
            ),
        ),
    ]
