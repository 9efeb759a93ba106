"""The settings of the tests' own process, pointed at a scratch folder."""

import atexit
import os
import shutil
import tempfile

os.environ["SCARBOOK_DATA_DIR"] = _scratch = tempfile.mkdtemp(prefix="scarbook-tests-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)

from tests.strict_settings import *  # noqa: E402, F403
from tests.strict_settings import DATA_DIR, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A real file, where Django would test in memory.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    # What counts on an order that it never asked for fails each time, not at PostgreSQL's whim.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA reverse_unordered_selects=ON"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
