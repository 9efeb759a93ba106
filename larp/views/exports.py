"""Taking a roster or a whole chronicle out."""

from io import BytesIO
from tempfile import TemporaryFile

from django.contrib.auth.decorators import login_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from larp.exchange import foes_file, roster_export
from larp.exchange.chronicle_file import checking, packing, writing
from larp.exchange.found import LARGEST_FILE
from larp.models import Chronicle
from larp.play.scenes.catch_up import catch_up_clocks
from larp.security import access
from larp.views.pages import staff_page


def _file_name(chronicle: Chronicle, ending: str) -> str:
    return f"{slugify(chronicle.name) or 'chronicle'}-{ending}"


@require_safe
@login_required
def show_exports(request: HttpRequest, chronicle_id: int) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    running = member.chronicle.scenes.filter(ended_at=None).order_by("id")
    contents = checking.contents(member.chronicle)
    return staff_page(request, member, "exports/list.html", running=running, contents=contents)


@require_safe
@login_required
def download_sheet(
    request: HttpRequest, chronicle_id: int, sheet: str, format: str
) -> HttpResponse:
    chronicle = access.as_staff(request, chronicle_id).chronicle
    if sheet not in roster_export.SHEETS or format not in roster_export.FORMATS:
        raise Http404
    saved_as = content_disposition_header(True, _file_name(chronicle, f"{sheet}.{format}"))
    catch_up_clocks(chronicle.pk)
    content = roster_export.write(chronicle, sheet, format)
    headers = {"Content-Disposition": saved_as}
    return HttpResponse(content, roster_export.FORMATS[format], headers=headers)


@require_safe
@login_required
def download_foes(request: HttpRequest, chronicle_id: int) -> HttpResponseBase:
    chronicle = access.as_staff(request, chronicle_id).chronicle
    file = BytesIO(foes_file.write(chronicle))
    return FileResponse(file, as_attachment=True, filename=_file_name(chronicle, "foes.json"))


@require_safe
@login_required
def download_chronicle(request: HttpRequest, chronicle_id: int) -> HttpResponseBase:
    chronicle = access.as_admin(request, chronicle_id).chronicle
    name = _file_name(chronicle, f"{timezone.localdate()}.json")
    # The response closes it.
    file = TemporaryFile()  # noqa: SIM115
    writing.write(chronicle.pk, file)
    too_large_to_upload = file.tell() > LARGEST_FILE
    file.seek(0)
    if not too_large_to_upload:
        return FileResponse(file, as_attachment=True, filename=name)
    with file:
        packed = BytesIO(packing.packed(file))
    return FileResponse(packed, as_attachment=True, filename=f"{name}.gz")
