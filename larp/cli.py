"""The `scarbook` command, which is also what manage.py runs."""

import os

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "larp.settings")
    execute_from_command_line()
