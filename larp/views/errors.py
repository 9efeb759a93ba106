from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import Resolver404


def not_found(request: HttpRequest, exception: Http404) -> HttpResponse:
    """Django's own message names a model or a URL pattern, which means nothing to a player."""
    reason = "" if isinstance(exception, Resolver404) else str(exception)
    context = {"reason": "" if "matches the given query" in reason else reason}
    return render(request, "404.html", context, status=404)
