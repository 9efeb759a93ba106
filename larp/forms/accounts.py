import secrets
from typing import Any

from django import forms
from django.contrib.auth.forms import (
    AuthenticationForm,
    PasswordChangeForm,
    SetPasswordForm,
    UserCreationForm,
)
from django.http import HttpRequest
from django.utils.text import slugify

from larp.forms.keyed import key_field
from larp.models import Card, Chronicle, Member, Role, User
from larp.models.member import STAFF_ROLES
from larp.security import access, throttle
from larp.text.fields import Line


def _shorten_help(form: forms.BaseForm, password: str) -> None:
    """Django lists every validator under the first box, and explains the second."""
    form.fields[f"{password}1"].help_text = "At least 8 characters, and not a common one."
    form.fields[f"{password}2"].help_text = ""


class AccountForm(UserCreationForm):  # type: ignore[type-arg]
    first_name = Line(
        label="Your name", max_length=150, required=False, help_text="As the journal shows it."
    )

    class Meta:
        model = User
        fields = ["username", "first_name"]
        help_texts = {"username": "To sign in with. No spaces."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _shorten_help(self, "password")


class NameOnlyForm(forms.Form):
    """An account with no password, for where others could read one."""

    name = Line(label="Your name", max_length=150, help_text="As the journal shows it.")

    def save(self) -> User:
        name = self.cleaned_data["name"]
        username = f"{slugify(name)[:30] or 'staff'}-{secrets.token_hex(3)}"
        return User.objects.create_user(username, first_name=name)


class SignInForm(AuthenticationForm):
    def clean_username(self) -> str:
        """Phones put a capital at the start of whatever is typed."""
        typed: str = self.cleaned_data["username"]
        user = User.objects.filter(username__iexact=typed).first()
        return user.username if user else typed

    def clean(self) -> dict[str, Any]:
        assert self.request
        throttle.check(self.request, "password")
        try:
            return super().clean()
        except forms.ValidationError:
            throttle.count_wrong_guess(self.request, "password")
            raise


class NewPasswordForm(SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, user: User, data: Any) -> None:
        super().__init__(user, data)
        _shorten_help(self, "new_password")


class ChangePasswordForm(PasswordChangeForm):
    def __init__(self, request: HttpRequest, data: Any) -> None:
        assert isinstance(request.user, User)
        super().__init__(request.user, data)
        self.request = request
        _shorten_help(self, "new_password")

    def clean_old_password(self) -> str:
        throttle.check(self.request, "password")
        try:
            return super().clean_old_password()
        except forms.ValidationError:
            # On a second press, the new password is the one in force.
            if self.user.check_password(self.data.get("new_password1", "")):
                return ""
            throttle.count_wrong_guess(self.request, "password")
            raise


class TypeTheNameForm(forms.Form):
    """For what cannot be undone."""

    name = Line(max_length=150, widget=forms.TextInput({"autocomplete": "off"}))

    def __init__(self, data: Any, name: str) -> None:
        super().__init__(data)
        self.expected = name
        self.fields["name"].label = f"Type “{name}” to confirm"

    def clean_name(self) -> None:
        if self.cleaned_data["name"] != self.expected:
            raise forms.ValidationError("That is not the name. Nothing was changed.")


def successor_field(chronicle: Chronicle, leaving: int | None = None) -> forms.Field:
    """A choice of accounts, with the chronicle's own staff first."""
    staff = set(Member.objects.staff().filter(chronicle=chronicle).values_list("user", flat=True))
    groups: dict[str, list[tuple[int, str]]] = {"On its staff": [], "Other accounts": []}
    for user in User.objects.filter(is_active=True).exclude(pk=leaving or 0).order_by("username"):
        choice = user.pk, f"{user.name} ({user.username})" if user.first_name else user.username
        if user.pk in staff:
            groups["On its staff"].append(choice)
        elif user.has_usable_password():
            groups["Other accounts"].append(choice)
    return forms.TypedChoiceField(
        label="Who takes over as admin",
        choices=[("", "Choose an account"), *(group for group in groups.items() if group[1])],
        coerce=lambda pk: User.objects.get(pk=pk),
    )


class SuccessorForm(forms.Form):
    def __init__(self, data: Any, chronicle: Chronicle) -> None:
        super().__init__(data)
        self.fields["successor"] = successor_field(chronicle)


class AnonymiseForm(TypeTheNameForm):
    def __init__(self, data: Any, member: Member) -> None:
        super().__init__(data, member.name)
        if member.is_last_admin:
            self.fields["successor"] = successor_field(member.chronicle, member.user_id)
            self.fields["successor"].help_text = f"{member} is the only admin who can sign in."
            self.order_fields(["successor"])


class CardCodeForm(forms.Form):
    code = forms.CharField(
        label="Card code",
        max_length=40,
        widget=forms.TextInput(
            {
                "placeholder": "XXXX-XXXX-XXXX",
                "autocomplete": "off",
                "autocapitalize": "characters",
                "spellcheck": "false",
                "class": "code",
            }
        ),
    )

    def __init__(self, request: HttpRequest, data: Any = None) -> None:
        super().__init__(data)
        self.request = request

    def clean_code(self) -> Card:
        # A code is too long to guess at any rate, so those who are known need never wait.
        if not access.signed_in_as(self.request):
            throttle.check(self.request, "card")
        if card := Card.objects.typed(self.cleaned_data["code"]):
            return card
        throttle.count_wrong_guess(self.request, "card")
        raise forms.ValidationError(
            "No card has that code. Check it, or ask a storyteller whether it was replaced."
        )


class InvitationForm(forms.Form):
    key = key_field()
    note = Line(label="For whom", max_length=80, required=False)

    def __init__(self, data: Any, chronicle: Chronicle) -> None:
        super().__init__(data)
        roles = [(Role.ADMIN, "Admin"), (Role.STORYTELLER, chronicle.words.storyteller.title())]
        self.fields["role"] = forms.ChoiceField(choices=roles, initial=Role.STORYTELLER)


class MemberInvitationForm(forms.Form):
    member = forms.UUIDField()


class RoleForm(forms.Form):
    role = forms.ChoiceField(
        choices=[(role.value, role.label) for role in STAFF_ROLES], required=False
    )
