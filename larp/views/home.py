from django.db import connection
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from larp.forms.accounts import CardCodeForm
from larp.models import BattleScar, Member, User
from larp.security import access
from larp.text.names import natural


@require_safe
def show_home(request: HttpRequest) -> HttpResponse:
    staff = Member.objects.staff().select_related("chronicle").order_by("id")
    hers = staff.filter(user=request.user.pk or 0)
    queried = Q(chronicle__scars__in=BattleScar.objects.queried())
    memberships = hers.annotate(queries=Count("chronicle__scars", filter=queried))
    context = {
        "memberships": sorted(memberships, key=lambda each: natural(each.chronicle.name)),
        "runs_several": sum(member.is_admin for member in memberships) > 1,
        "cards": sorted(access.cards_in_session(request), key=lambda c: natural(c.character.name)),
        "form": CardCodeForm(request),
        "needs_operator": not request.user.is_authenticated and not User.operator_exists(),
    }
    return render(request, "home/home.html", context)


@require_safe
def check_health(request: HttpRequest) -> HttpResponse:
    connection.ensure_connection()
    return HttpResponse("ok", "text/plain")
