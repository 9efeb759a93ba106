"""Sessions. However a sign-in ends, the streams that it opened end with it."""

from hashlib import blake2b
from typing import Any

from django.contrib.auth import SESSION_KEY, update_session_auth_hash
from django.contrib.sessions.backends import cached_db
from django.contrib.sessions.backends.base import SessionBase, UpdateError
from django.db import OperationalError, transaction
from django.db.models import Q
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from larp.models import Card, Chronicle, Link, Member, User
from larp.models.member import SIGN_OUTS_LAST, SignOut
from larp.play.transaction.draft import Draft
from larp.play.transaction.envelope import Envelope
from larp.play.transaction.execute import execute
from larp.security.access import CARDS

SIGN_IN = "sign_in"


def sign_in_of(session: SessionBase) -> str:
    """A name for it that outlasts its key, which a new card or password changes."""
    kept: str = session.get(SIGN_IN, "")
    return kept or blake2b(str(session.session_key).encode(), digest_size=16).hexdigest()


def viewer_of(session: SessionBase) -> str:
    """Whose pages a browser may keep. It changes as anyone signs in or out, and is no secret."""
    account = session.get(SESSION_KEY)
    if not (account or session.get(CARDS)):
        return "nobody"
    return blake2b(f"{sign_in_of(session)} {account}".encode(), digest_size=8).hexdigest()


class SessionStore(cached_db.SessionStore):
    _flushed = False

    def save(self, must_create: bool = False) -> None:
        try:
            super().save(must_create)
        except UpdateError as error:
            # Django takes any failure of the database to mean that the session was deleted.
            if isinstance(error.__context__, OperationalError):
                raise error.__context__ from error.__context__.__cause__
            raise

    def cycle_key(self) -> None:
        if self.keys():
            self[SIGN_IN] = sign_in_of(self)
        super().cycle_key()

    @transaction.atomic
    def flush(self) -> None:
        sign_in, user_id, codes = sign_in_of(self), self.get(SESSION_KEY), self.get(CARDS, [])
        # With no row, the sign-in has ended already, or lives on under a new key.
        if self.model.objects.filter(pk=self.session_key or "").delete()[0]:
            SignOut.objects.filter(at__lt=timezone.now() - SIGN_OUTS_LAST).delete()
            SignOut.objects.create(sign_in=sign_in)
            _authorise_streams_again(user_id, codes)
        super().flush()
        self._flushed = True

    def is_empty(self) -> bool:
        """Or the reply to another tab's outdated key would delete the new key's cookie."""
        return self._flushed and super().is_empty()


@transaction.atomic
def keep_new_password(request: HttpRequest, user: User) -> None:
    """Save the password that she has been given. Every sign-in of hers ends but this one."""
    user.password_chosen_by = user.mark_of(sign_in_of(request.session))
    user.save(update_fields=["password", "password_chosen_by"])
    Link.objects.filter(purpose=Link.Purpose.RESET, user=user).delete()
    update_session_auth_hash(request, user)


@receiver([post_save, pre_delete], sender=User)
def _account_changes(instance: User, update_fields: Any = None, **kwargs: Any) -> None:
    if update_fields != {"last_login"}:
        _authorise_streams_again(instance.pk, [])


def _authorise_streams_again(user_id: int | None, card_codes: list[str]) -> None:
    as_staff = Member.objects.staff().filter(user=user_id or 0).values("chronicle")
    as_player = Card.objects.filter(code__in=card_codes).values("character__chronicle")
    hers = Chronicle.objects.filter(Q(pk__in=as_staff) | Q(pk__in=as_player))
    # In one order, since each write takes a lock.
    for chronicle_id in hers.order_by("pk").values_list("pk", flat=True):
        execute(Envelope(chronicle_id, None), Draft.new_epoch)
