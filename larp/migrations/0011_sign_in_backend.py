"""Stored sign-ins named an empty subclass of Django's backend, which has gone."""

from typing import Any

from django.conf import settings
from django.core import signing
from django.db import migrations

KEY = "_auth_user_backend"
OLD, NEW = "larp.access.Passwords", "django.contrib.auth.backends.ModelBackend"
# Django's own, which it takes from the name of the session's class.
SALT = "django.contrib.sessions.SessionStore"


def name_djangos_backend(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    sessions = apps.get_model("sessions", "Session").objects.using(database)
    # On PostgreSQL a host takes up the shared key only after it has migrated.
    shared = apps.get_model("larp", "SecretKey").objects.using(database)
    for secret in {settings.SECRET_KEY, *shared.values_list("value", flat=True)}:
        for session in list(sessions.all()):
            try:
                data = signing.loads(session.session_data, key=secret, salt=SALT)
            except signing.BadSignature:
                continue
            if data.get(KEY) == OLD:
                signed = signing.dumps({**data, KEY: NEW}, key=secret, salt=SALT, compress=True)
                sessions.filter(pk=session.pk).update(session_data=signed)


class Migration(migrations.Migration):
    dependencies = [("larp", "0010_nights_from_journals"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(name_djangos_backend, migrations.RunPython.noop)]
