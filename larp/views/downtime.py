from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from larp.forms.downtime import DowntimeForm
from larp.history import journal
from larp.security import access
from larp.views.pages import posted, staff_page


@login_required
def pass_downtime(request: HttpRequest, chronicle_id: int) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    form = DowntimeForm(posted(request), member.chronicle)
    if "back" not in request.POST and form.is_valid():
        receipt = form.write(member, form.operation())
        if receipt and receipt.entry:
            return redirect("past_downtime", chronicle_id, receipt.entry.uuid)
    template = "downtime/preview.html" if form.preview else "downtime/choose.html"
    return staff_page(request, member, template, form=form)


@require_safe
@login_required
def show_downtime(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    entry = get_object_or_404(member.chronicle.entries, uuid=uuid)
    (line,) = journal.Reader(member.chronicle).lines([entry])
    return staff_page(request, member, "downtime/passed.html", line=line)
