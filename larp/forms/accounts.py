from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm

from larp.forms.typed import Line
from larp.models import Card, Role, User
from larp.models.member import STAFF_ROLES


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
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["password2"].help_text = ""


class SignInForm(AuthenticationForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)

    def clean_username(self) -> str:
        """Phones put a capital at the start of whatever is typed."""
        typed: str = self.cleaned_data["username"]
        user = User.objects.filter(username__iexact=typed).first()
        return user.username if user else typed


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

    def clean_code(self) -> Card:
        if card := Card.objects.typed(self.cleaned_data["code"]):
            return card
        raise forms.ValidationError(
            "No card has that code. Check it, or ask a storyteller whether it was replaced."
        )


class InvitationForm(forms.Form):
    note = Line(label="For whom", label_suffix="", max_length=80, required=False)
    role = forms.ChoiceField(
        label_suffix="",
        choices=[(role.value, role.label) for role in STAFF_ROLES],
        initial=Role.STORYTELLER,
    )


class RoleForm(forms.Form):
    role = forms.ChoiceField(
        choices=[(role.value, role.label) for role in STAFF_ROLES], required=False
    )
