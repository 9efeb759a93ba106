"""The application that `serve` runs."""

import os
from typing import Any

import django
from a2wsgi import WSGIMiddleware
from django.core.handlers.wsgi import WSGIHandler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "larp.settings")
django.setup()

# These need Django to be set up.
from larp.live.stream import with_streams  # noqa: E402
from larp.server.bodies import reading_whole_bodies, with_whole_bodies  # noqa: E402
from larp.server.lanes import THREADS, with_lanes  # noqa: E402
from larp.server.static_files import with_static_files  # noqa: E402
from larp.server.worker import with_lifespan  # noqa: E402

# Every view is synchronous. A standing pool keeps its database connections, where Django's own
# ASGI handler starts a thread and opens a connection for each request, at 6 ms a time.
views: Any = WSGIMiddleware(reading_whole_bodies(WSGIHandler()), workers=THREADS)  # type: ignore[arg-type]
application = with_lifespan(with_static_files(with_whole_bodies(with_streams(with_lanes(views)))))
