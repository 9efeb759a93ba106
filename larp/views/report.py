"""The report, for one chronicle or for all that an admin runs."""

from io import BytesIO

from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.views.decorators.http import require_safe

from larp.exchange import report_file
from larp.forms.report import ReportForm
from larp.views.scar_log import members_for, review_page


@require_safe
@login_required
def show_report(request: HttpRequest, chronicle_id: int | None = None) -> HttpResponse:
    members = members_for(request, chronicle_id)
    form = ReportForm(request.GET, [member.chronicle for member in members])
    return review_page(
        request, "scars/report.html", members, chronicle_id, form=form, report=form.report()
    )


@require_safe
@login_required
def download_report(request: HttpRequest, chronicle_id: int | None = None) -> HttpResponseBase:
    chronicles = [member.chronicle for member in members_for(request, chronicle_id)]
    if (report := ReportForm(request.GET, chronicles).report()) is None:
        # The page explains what is wrong with the dates.
        return show_report(request, chronicle_id)
    name = f"report-{report.since}-to-{report.until}.xlsx"
    return FileResponse(BytesIO(report_file.write(report)), as_attachment=True, filename=name)
