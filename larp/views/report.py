"""The report, for one chronicle or for all that an admin runs."""

from io import BytesIO

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from larp.exchange import report_file
from larp.forms.report import ReportForm, TicksForm
from larp.history.report_figures import Figures
from larp.play.transaction.envelope import Envelope
from larp.play.transaction.execute import execute
from larp.views.pages import press_key
from larp.views.scar_log import members_for, review_page
from rules import Refusal


@require_safe
@login_required
def show_report(request: HttpRequest, chronicle_id: int | None = None) -> HttpResponse:
    members = members_for(request, chronicle_id)
    form = ReportForm(request.GET, [member.chronicle for member in members])
    report = form.report()
    shown = {"form": form, "report": report, "figures": report and Figures(report)}
    return review_page(request, "scars/report.html", members, chronicle_id, **shown)


@require_POST
@login_required
def change_ticks(request: HttpRequest, chronicle_id: int | None = None) -> HttpResponse:
    members = {each.chronicle_id: each for each in members_for(request, chronicle_id)}
    form, key = TicksForm(request.POST, members), press_key(request)
    for errors in form.errors.values():
        messages.error(request, str(errors[0]))
    for pk, operation in form.operations():
        try:
            entry = execute(Envelope(pk, members[pk].pk, key), operation).entry
        except Refusal as refusal:
            messages.error(request, refusal.reason)
        else:
            messages.success(request, entry.summary if entry else "")
    page = reverse("report", args=[chronicle_id] if chronicle_id else [])
    return redirect(f"{page}?{request.GET.urlencode()}".removesuffix("?"))


@require_safe
@login_required
def download_report(request: HttpRequest, chronicle_id: int | None = None) -> HttpResponseBase:
    chronicles = [member.chronicle for member in members_for(request, chronicle_id)]
    if (report := ReportForm(request.GET, chronicles).report()) is None:
        # The page explains what is wrong with the dates.
        return show_report(request, chronicle_id)
    name = f"report-{report.since}-to-{report.until}.xlsx"
    return FileResponse(BytesIO(report_file.write(report)), as_attachment=True, filename=name)
