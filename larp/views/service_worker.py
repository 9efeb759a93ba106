import json
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

from larp.security.middleware import POLICY
from larp.server.release import release


@require_safe
def send_service_worker(request: HttpRequest) -> HttpResponse:
    """At the root, so that it may answer for every page. It is the same for everyone."""
    given = {
        "RELEASE": release(),
        "STATIC_PATH": static(""),
        "POLICY": POLICY,
        "SIGN_OUTS": [reverse("sign_out"), reverse("admin:logout")],
        "NO_SIGNAL": render_to_string("no_signal.html"),
    }
    source = Path(settings.STATICFILES_DIRS[0], "js/service-worker.js").read_text("utf-8")
    script = f"self.given = {json.dumps(given)};\n{source}"
    return HttpResponse(script, "text/javascript; charset=utf-8")
