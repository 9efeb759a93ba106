"""The server's application, outermost first: static files, whole bodies, streams, Django."""

import os
from pathlib import Path

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.contrib import admin
from django.core.wsgi import get_wsgi_application
from servestatic import ServeStaticASGI

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "larp.settings")
# Every view is synchronous. A standing pool keeps its database connections, where Django's own
# ASGI handler starts a thread and opens a connection for each request, at 6 ms a time.
django = WSGIMiddleware(get_wsgi_application(), workers=8)  # type: ignore[arg-type]

# These need Django to be set up.
from larp.bodies import with_whole_bodies  # noqa: E402
from larp.live.stream import with_streams  # noqa: E402

application = ServeStaticASGI(
    with_whole_bodies(with_streams(django)),  # type: ignore[arg-type]
    root=settings.STATICFILES_DIRS[0],
    prefix=settings.STATIC_URL,
)
application.add_files(Path(admin.__file__).parent / "static", settings.STATIC_URL)
