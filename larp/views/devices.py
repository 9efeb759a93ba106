"""Which of the staff's phones and laptops may hold taps that have not arrived."""

from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from larp.forms.devices import DeviceForm
from larp.models import Device, Member
from larp.security import access, sign_ins
from larp.views.pages import staff_page


@require_http_methods(["GET", "POST"])
def follow_devices(request: HttpRequest, chronicle_id: int) -> HttpResponse:
    """Each staff page reports here, and End the night reads the outcome."""
    member = access.as_staff(request, chronicle_id)
    if request.method == "GET":
        return staff_page(request, member, "nights/devices.html", devices=others(request, member))
    form = DeviceForm(request.POST)
    if not form.is_valid():
        return HttpResponse(form.errors.as_text(), "text/plain", status=400)
    form.save_for(member, sign_ins.sign_in_of(request.session))
    return HttpResponse(status=204)


def others(request: HttpRequest, member: Member) -> list[Device]:
    """Those used tonight. The one that asks lists its own unsent taps."""
    if not (night := member.chronicle.open_night):
        return []
    staff = Member.objects.staff().filter(chronicle=member.chronicle_id)
    used = Device.objects.filter(member__in=staff, heard_at__gte=night.opened_at)
    used = used.exclude(sign_in=sign_ins.sign_in_of(request.session))
    # Nothing proves that a newer sign-in is the same device, or that its old tab holds no taps.
    alike = Device.objects.filter(member=OuterRef("member"), kind=OuterRef("kind"))
    newer = alike.filter(pk__gt=OuterRef("pk"), heard_at__gt=OuterRef("heard_at"))
    used = used.annotate(has_newer=Exists(newer))
    return list(used.select_related("member").order_by("heard_at", "id"))
