"""Settings. The environment variables are listed in docs/hosting.md."""

import os
import secrets
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from environ import Env
from platformdirs import user_data_path

from larp import environment
from larp.security.log_filters import without_secrets

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates and static files inside the package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
_folder = environment.folder("SCARBOOK_DATA_DIR") or user_data_path("scarbook", appauthor=False)
DATA_DIR = Path(_folder).expanduser().absolute()


def _unusable_folder(cause: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"The data folder {DATA_DIR} {cause}. Mend that, or set SCARBOOK_DATA_DIR to another."
    )


def _kept_secret_key() -> str:
    path = DATA_DIR / "secret-key"
    path.touch(mode=0o600)
    if not path.read_text():
        path.write_text(secrets.token_urlsafe(50))
    return path.read_text()


try:
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    SECRET_KEY = os.environ.get("SCARBOOK_SECRET_KEY") or _kept_secret_key()
except FileExistsError as error:
    raise _unusable_folder("is a file, not a folder") from error
except OSError as error:
    raise _unusable_folder(f"cannot be used: {error}") from error
except UnicodeError as error:
    raise _unusable_folder("has a damaged secret-key file, which can be deleted") from error
DEBUG = False
# A laptop has a new address at every venue.
ALLOWED_HOSTS = environment.host_names("SCARBOOK_ALLOWED_HOSTS") or ["*"]

# Shorter than a page waits for a reply, so that she learns the cause.
LOCK_SECONDS = 4
SERVER_NAME_IN_POSTGRESQL = "scarbook serve"
if _url := os.environ.get("DATABASE_URL"):
    if _url.partition("://")[0] not in Env.DB_SCHEMES:
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://user:password@host/name."
        )
    DATABASES = {"default": Env.db_url_config(_url)}
elif not all(os.access(path, os.W_OK) for path in (DATA_DIR, *DATA_DIR.glob("scarbook.sqlite3"))):
    # SQLite writes beside its file even to read it.
    raise _unusable_folder("is read-only, or its database is")
else:
    DATABASES = {
        "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "scarbook.sqlite3"}
    }
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["CONN_MAX_AGE"] = None
    # One process serves SQLite, so its memory can hold the sessions as well.
    SESSION_CACHE_ALIAS = "default"
    DATABASES["default"]["OPTIONS"] = {
        # On macOS, only a full fsync reaches past the drive's own cache.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        "transaction_mode": "IMMEDIATE",
        "timeout": LOCK_SECONDS,
    }
else:
    SESSION_CACHE_ALIAS = "none"
    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
    DATABASES["default"]["OPTIONS"] = {
        "pool": {
            "min_size": 2,
            # One for each thread: eight for views, three for streams, the clock's and the backups'.
            "max_size": 13,
            "timeout": LOCK_SECONDS,
            # The pool's waits double until it gives up. After that, each request tries afresh.
            "reconnect_timeout": 1,
        },
        "connect_timeout": LOCK_SECONDS,
        "tcp_user_timeout": 15_000,
        "options": f"-c lock_timeout={LOCK_SECONDS}s",
        **DATABASES["default"].get("OPTIONS", {}),
    }
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    },
    "machine": {
        "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
        "LOCATION": DATA_DIR / "network",
        "TIMEOUT": None,
    },
    "none": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"},
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "larp",
    "rules",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
]
MIDDLEWARE = [
    "larp.views.origins.note_other_devices",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "larp.security.middleware.private_pages",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "larp.security.middleware.RenewingSessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "larp.security.middleware.name_viewers",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "larp.views.database_trouble.DatabaseTrouble",
]
ROOT_URLCONF = "larp.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
FORM_RENDERER = "larp.forms.renderer.Renderer"

STATIC_URL = "/static/"
# `serve` keeps a compressed copy here, in a folder named for the release.
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "larp.server.release.ReleaseStorage"}}

AUTH_USER_MODEL = "larp.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_ENGINE = "larp.security.sign_ins"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
# Cookies ignore the port, so Django's usual names would clash with another app on the laptop.
SESSION_COOKIE_NAME = "scarbook_session"
# Downtime has several fields for each character.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000
# A preview carries its file. larp.server.bodies holds every other form to less.
DATA_UPLOAD_MAX_MEMORY_SIZE = 21 * 1024 * 1024

if environment.flag("SCARBOOK_HTTPS"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # These ask for includeSubDomains and preload, which would bind the club's other sites too.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:
    # Browsers ignore this header over plain HTTP, and complain of it in the console.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "level": "ERROR",
            "filters": [without_secrets],
        }
    },
    "root": {"handlers": ["console"]},
}
