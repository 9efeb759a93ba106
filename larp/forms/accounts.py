from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, SetPasswordForm, UserCreationForm
from django.http import HttpRequest

from larp import throttle
from larp.models import Card, Chronicle, Role, User
from larp.models.member import STAFF_ROLES
from larp.typed import Line

PASSWORD_HELP = "At least 8 characters, and not a common one."


class AccountForm(UserCreationForm):  # type: ignore[type-arg]
    first_name = Line(
        label="Your name", max_length=150, required=False, help_text="As the journal shows it."
    )

    class Meta:
        model = User
        fields = ["username", "first_name"]
        help_texts = {"username": "To sign in with. No spaces."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].help_text = ""


class SignInForm(AuthenticationForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)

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
        super().__init__(user, data, label_suffix="")
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].help_text = ""


class TypeTheNameForm(forms.Form):
    """For what cannot be undone."""

    name = Line(label_suffix="", max_length=150, widget=forms.TextInput({"autocomplete": "off"}))

    def __init__(self, data: Any, name: str) -> None:
        super().__init__(data)
        self.expected = name
        self.fields["name"].label = f"Type “{name}” to confirm"

    def clean_name(self) -> None:
        if self.cleaned_data["name"] != self.expected:
            raise forms.ValidationError("That is not the name. Nothing was changed.")


class CardCodeForm(forms.Form):
    code = forms.CharField(
        label="Card code",
        label_suffix="",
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
        throttle.check(self.request, "card")
        if card := Card.objects.typed(self.cleaned_data["code"]):
            return card
        throttle.count_wrong_guess(self.request, "card")
        raise forms.ValidationError(
            "No card has that code. Check it, or ask a storyteller whether it was replaced."
        )


class InvitationForm(forms.Form):
    note = Line(label="For whom", label_suffix="", max_length=80, required=False)

    def __init__(self, data: Any, chronicle: Chronicle) -> None:
        super().__init__(data)
        roles = [(Role.ADMIN, "Admin"), (Role.STORYTELLER, chronicle.words.storyteller.title())]
        self.fields["role"] = forms.ChoiceField(
            label_suffix="", choices=roles, initial=Role.STORYTELLER
        )


class RoleForm(forms.Form):
    role = forms.ChoiceField(
        choices=[(role.value, role.label) for role in STAFF_ROLES], required=False
    )
