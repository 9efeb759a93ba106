"""The scar log and its CSV: for one chronicle, or for all that an admin runs."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from larp.exchange.scar_csv import csv_chunks
from larp.forms.scar_filter import ScarFilter
from larp.forms.scars import VerdictForm
from larp.history import scar_rows
from larp.history.flags import flags_of
from larp.models import BattleScar, Chronicle, Member
from larp.security import access
from larp.views.pages import posted

SCARS_A_PAGE = 30
SCARS_AT_ONCE = 500
ROUTES = ("scar_log", "scar_csv", "scar_queue", "report", "report_file", "report_ticks")


def members_for(request: HttpRequest, chronicle_id: int | None) -> list[Member]:
    if chronicle_id is None:
        return access.as_admin_of_any(request)
    return [access.as_staff(request, chronicle_id)]


def review_page(
    request: HttpRequest,
    template: str,
    members: list[Member],
    chronicle_id: int | None,
    **context: Any,
) -> HttpResponse:
    member = None if chronicle_id is None else members[0]
    args = [member.chronicle_id] if member else []
    context |= {
        "member": member,
        "chronicle": member and member.chronicle,
        "frame": "listing.html" if member else "scars/across.html",
        "noun": member.chronicle.words.scar if member else "scar",
        "reviews": members[0].is_admin,
        "urls": {name: reverse(name, args=args) for name in ROUTES},
    }
    return render(request, template, context)


def _rows(ids: Iterable[int], chronicles: Sequence[Chronicle]) -> Iterator[BattleScar]:
    """Only ids are sorted and paged, so that the joins touch just the rows that are wanted."""
    left = iter(ids)
    while batch := list(islice(left, SCARS_AT_ONCE)):
        found = scar_rows.shown(BattleScar.objects.filter(pk__in=batch), chronicles)
        by_id = {scar.pk: scar for scar in found}
        yield from (by_id[pk] for pk in batch)


@login_required
def show_scar_log(request: HttpRequest, chronicle_id: int | None = None) -> HttpResponse:
    members = members_for(request, chronicle_id)
    verdict = VerdictForm(posted(request))
    if give_verdict(request, verdict, members):
        return redirect(request.get_full_path())

    chronicles = [member.chronicle for member in members]
    log = ScarFilter(request.GET, chronicles)
    page = Paginator(log.ids(), SCARS_A_PAGE).get_page(request.GET.get("page"))
    return review_page(
        request,
        "scars/log.html",
        members,
        chronicle_id,
        filters=log.form,
        narrowed=[name for name in log.form.changed_data if name != "sort"],
        more_filters=set(log.form.changed_data) - {"q", "review", "flag", "sort"},
        page=page,
        is_graded=log.is_graded,
        has_glory=any(each.system.scars.has_glory for each in chronicles),
        rows=[(scar, flags_of(scar)) for scar in _rows(page, chronicles)],
        replies=log.queryset.replied().count(),
        to_review=log.queryset.to_review().count(),
        verdict=verdict,
        ticked=request.POST.getlist("scars"),
    )


def give_verdict(
    request: HttpRequest, form: VerdictForm, members: list[Member], done: str | None = None
) -> bool:
    """Whether it was saved. It applies to all the ticked scars or to none."""
    if not form.is_valid():
        return False
    by_chronicle = {member.chronicle_id: member for member in members}
    her_cards = set(access.cards_in_session(request).values_list("character", flat=True))
    if form.cleaned_data["scars"].keys() - by_chronicle.keys():
        form.add_error(None, "That scar is in another chronicle.")
        return False
    entries = []
    with transaction.atomic():
        for chronicle_id in sorted(form.cleaned_data["scars"]):
            receipt = form.write(
                by_chronicle[chronicle_id], form.operation(chronicle_id, her_cards)
            )
            if receipt is None:
                transaction.set_rollback(True)
                return False
            entries.append(receipt.entry)
    if any(entries):
        messages.success(request, done or "Saved.")
    else:
        messages.info(request, "That was already so. Nothing has changed.")
    return True


@require_safe
@login_required
def download_scars(request: HttpRequest, chronicle_id: int | None = None) -> HttpResponseBase:
    chronicles = [member.chronicle for member in members_for(request, chronicle_id)]
    log = ScarFilter(request.GET, chronicles)
    if not log.is_valid():
        # The log's page explains what is wrong with them.
        log_url = reverse("scar_log", args=[chronicle_id] if chronicle_id else [])
        return redirect(f"{log_url}?{request.GET.urlencode()}")
    return StreamingHttpResponse(
        csv_chunks(_rows(log.ids(), chronicles), chronicles),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="scar-log.csv"'},
    )
