"""Hosts that share a database must sign with one key, or each would sign out the others' people."""

import os

from django.conf import settings
from django.db import connection

from larp.models import SecretKey


def adopt() -> None:
    """Workers that start afterwards inherit it."""
    if connection.vendor == "postgresql" and not os.environ.get("SCARBOOK_SECRET_KEY"):
        key, _ = SecretKey.objects.get_or_create(defaults={"value": settings.SECRET_KEY})
        settings.SECRET_KEY = os.environ["SCARBOOK_SECRET_KEY"] = key.value
