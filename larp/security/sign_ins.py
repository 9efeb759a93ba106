"""Sessions. However a sign-in ends, the streams that it opened end with it."""

from hashlib import blake2b

from django.contrib.auth import SESSION_KEY, update_session_auth_hash
from django.contrib.sessions.backends import cached_db
from django.contrib.sessions.backends.base import SessionBase, UpdateError
from django.db import OperationalError, transaction
from django.dispatch import Signal
from django.http import HttpRequest
from django.utils import timezone

from larp.models import Link, User
from larp.models.member import SIGN_OUTS_LAST, SignOut
from larp.security.access import CARDS

SIGN_IN = "sign_in"

# Sent with `user_id` and `card_codes`, in the transaction that ends the sign-in.
signed_out = Signal()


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
            signed_out.send(SessionStore, user_id=user_id, card_codes=codes)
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
