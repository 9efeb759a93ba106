from django.http import HttpRequest


def is_htmx(request: HttpRequest) -> bool:
    """django-htmx's middleware sets the attribute, which Django's types do not know of."""
    return bool(request.htmx)  # type: ignore[attr-defined]
