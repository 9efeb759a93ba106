import logging
import re

SECRET_PATH = re.compile(r"/(card|set-up|invitations|demo|reset|phone)/[^/\s]+")


def without_secrets(record: logging.LogRecord) -> bool:
    """Django logs the address of a request that fails, which may hold a link or a card's code."""
    record.msg, record.args = SECRET_PATH.sub(r"/\1/…", record.getMessage()), None
    return True
