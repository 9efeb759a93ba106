from django.db import models


class SecretKey(models.Model):
    """On PostgreSQL, one row: the generated key of the first host to start."""

    value = models.TextField()

    def __str__(self) -> str:
        return "The secret key"
