"""When a sign-in ends or an account changes, its streams and phone codes do not outlive it."""

from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db.models import Q
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from larp.models import Card, Chronicle, Member, User
from larp.play.transaction.draft import Draft
from larp.play.transaction.envelope import Envelope
from larp.play.transaction.execute import execute
from larp.security import phone_codes
from larp.security.sign_ins import signed_out


@receiver([post_save, pre_delete], sender=User)
def _account_changes(instance: User, update_fields: Any = None, **kwargs: Any) -> None:
    if update_fields != {"last_login"}:
        phone_codes.revoke_for(instance.pk)
        _authorise_streams_again(instance.pk, [])


@receiver(user_logged_out)
def _signs_out(user: User | None, **kwargs: Any) -> None:
    """Not on `signed_out`: a phone drops its outdated sign-in just as it opens a new code."""
    if user:
        phone_codes.revoke_for(user.pk)


@receiver(signed_out)
def _authorise_streams_again(user_id: int | None, card_codes: list[str], **kwargs: Any) -> None:
    as_staff = Member.objects.staff().filter(user=user_id or 0).values("chronicle")
    as_player = Card.objects.filter(code__in=card_codes).values("character__chronicle")
    hers = Chronicle.objects.filter(Q(pk__in=as_staff) | Q(pk__in=as_player))
    # In one order, since each write takes a lock.
    for chronicle_id in hers.order_by("pk").values_list("pk", flat=True):
        execute(Envelope(chronicle_id, None), Draft.new_epoch)
