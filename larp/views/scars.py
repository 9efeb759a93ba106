from functools import partial
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from larp import access
from larp.forms.scars import ScarForm
from larp.play import scars
from larp.views.pages import posted, staff_page

SCARS_A_PAGE = 50


@require_safe
@login_required
def show_scar_log(request: HttpRequest, chronicle_id: int) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    found = member.chronicle.scars.select_related("character", "scene").order_by(
        "-gained_at", "-id"
    )
    page = Paginator(found, SCARS_A_PAGE).get_page(request.GET.get("page"))
    return staff_page(request, member, "scars/log.html", page=page)


@login_required
def show_scar(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    scar = get_object_or_404(member.chronicle.scars, uuid=uuid)
    form = ScarForm(posted(request), initial={"name": scar.name, "description": scar.description})
    if form.is_valid():
        words = {name: form.cleaned_data[name] for name in ("name", "description")}
        if form.write(member, partial(scars.describe_scar, uuid=uuid, **words)):
            messages.success(request, "Saved.")
            return redirect("scar_log", chronicle_id)
    return staff_page(request, member, "scars/scar.html", scar=scar, form=form)
