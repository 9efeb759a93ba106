from django.contrib.auth.backends import ModelBackend


class Passwords(ModelBackend):
    """Stored sign-ins name this class by its path: moving it would sign everyone out."""
