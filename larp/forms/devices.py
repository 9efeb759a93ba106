from datetime import timedelta

from django import forms
from django.db import transaction
from django.utils import timezone

from larp.models import Device, Member

# No report is held up for longer than this, so an earlier time then means a clock put back.
OVERTAKING = timedelta(seconds=10)
KEPT = timedelta(weeks=1)


class DeviceForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Device
        fields = ["kind", "page", "unsent", "reported_at"]

    @transaction.atomic
    def save_for(self, member: Member, sign_in: str) -> None:
        now = timezone.now()
        report = {**self.cleaned_data, "heard_at": now}
        device, is_new = member.devices.get_or_create(sign_in=sign_in, defaults=report)
        if is_new:
            member.devices.filter(heard_at__lt=now - KEPT).delete()
            return
        member.devices.filter(pk=device.pk).exclude(
            reported_at__gt=report["reported_at"], heard_at__gt=now - OVERTAKING
        ).update(**report)
