"""Working through all that awaits review, on each scar's own page."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from larp.models import BattleScar
from larp.security import access

# The verdicts after which the next scar comes up.
MOVES_ON = {"approve": "Approved", "query": "Queried", "void": "Voided"}
ACROSS, HERE = "all", "here"


class Queue:
    """One chronicle's, or with no id that of all her chronicles. It goes round to the skipped."""

    def __init__(
        self, request: HttpRequest, chronicle_id: int | None, after: BattleScar | None = None
    ) -> None:
        self.across = chronicle_id is None
        if chronicle_id is None:
            chronicles = [member.chronicle_id for member in access.as_admin_of_any(request)]
        else:
            chronicles = [access.as_admin(request, chronicle_id).chronicle_id]
        waiting = BattleScar.objects.filter(chronicle__in=chronicles).to_review()
        self.left, later = waiting.count(), Q()
        if after:
            waiting = waiting.exclude(pk=after.pk)
            later = Q(gained_at__gt=after.gained_at) | Q(gained_at=after.gained_at, pk__gt=after.pk)
        self.following = waiting.filter(later).first() or waiting.first()
        if self.following:
            which = ACROSS if self.across else HERE
            self.next = f"{self.following.get_absolute_url()}?queue={which}"
        else:
            self.next = reverse("scar_log", args=[] if self.across else chronicles)

    @classmethod
    def at(cls, request: HttpRequest, scar: BattleScar) -> "Queue | None":
        if "queue" not in request.GET:
            return None
        return cls(request, None if request.GET["queue"] == ACROSS else scar.chronicle_id, scar)

    def move_on(self, request: HttpRequest) -> HttpResponse:
        if not self.following:
            messages.success(request, "Nothing else awaits review.")
        return redirect(self.next)


@require_safe
@login_required
def start_review(request: HttpRequest, chronicle_id: int | None = None) -> HttpResponse:
    return Queue(request, chronicle_id).move_on(request)
