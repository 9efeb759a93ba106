"""Headers that every page carries."""

from collections.abc import Awaitable, Callable

from django.http import HttpRequest, HttpResponse
from django.utils.decorators import async_only_middleware

Respond = Callable[[HttpRequest], Awaitable[HttpResponse]]

POLICY = (
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)


@async_only_middleware
def private_pages(get_response: Respond) -> Respond:
    async def middleware(request: HttpRequest) -> HttpResponse:
        response = await get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        # Back must not bring up old wounds, or a form whose key has been spent.
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware
