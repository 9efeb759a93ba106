import json
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_safe

from larp.security.middleware import POLICY
from larp.server.release import release


@require_safe
def send_service_worker(request: HttpRequest) -> HttpResponse:
    """At the root, so that it may answer for every page. It is the same for everyone."""
    given = {
        "RELEASE": release(),
        "POLICY": POLICY,
        "SIGN_OUTS": [reverse("sign_out"), reverse("admin:logout")],
        "NO_SIGNAL": render_to_string("no_signal.html"),
    }
    constants = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in given.items())
    source = Path(settings.STATICFILES_DIRS[0], "service-worker.js").read_text("utf-8")
    return HttpResponse(constants + source, "text/javascript; charset=utf-8")
