import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "larp.settings")
django_application = get_asgi_application()

from larp.live.stream import with_streams  # noqa: E402  It needs the models, so Django comes first.

application = with_streams(django_application)
