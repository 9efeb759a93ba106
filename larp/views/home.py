from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from larp import access
from larp.forms.accounts import CardCodeForm
from larp.models import Member, User


@require_safe
def show_home(request: HttpRequest) -> HttpResponse:
    memberships = Member.objects.staff().filter(user__isnull=False, user=request.user.pk)
    context = {
        "memberships": memberships.select_related("chronicle").order_by("chronicle__name"),
        "cards": access.held_cards(request).order_by("character__name"),
        "form": CardCodeForm(),
        "needs_operator": not request.user.is_authenticated and not User.operator_exists(),
    }
    return render(request, "home/home.html", context)


@require_safe
def check_health(request: HttpRequest) -> HttpResponse:
    connection.ensure_connection()
    return HttpResponse("ok", "text/plain")
