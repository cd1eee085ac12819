"""Signing up, logging in and account settings."""

from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.password_validation import validate_password
from django.core.validators import RegexValidator

from tables.models import Player
from tables.models.player import fold_name

from .services import BOT_PREFIX, GUEST_PREFIX

NAME_TAKEN = "That name is taken. Choose another."
PASSWORD_HINT = "At least 8 characters, and not a common password."
# The Hangul fillers count as letters, and draw nothing.
_BLANK_LETTERS = set("\u115f\u1160")


class SignUpForm(forms.Form):
    username = auth_forms.UsernameField(
        label="User name",
        max_length=30,
        help_text="Shown on the leaderboards.",
        validators=[
            RegexValidator(r"^[\w.@+-]+\Z", "Use letters, digits and . _ - with no spaces.")
        ],
        widget=forms.TextInput({"autofocus": True}),
    )
    password = forms.CharField(
        strip=False,
        help_text=PASSWORD_HINT,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if _BLANK_LETTERS & set(name):
            raise forms.ValidationError("That name holds an invisible character.")
        # A guest is shown as plain "Guest".
        if fold_name(name) == "guest":
            raise forms.ValidationError("That name is reserved.")
        if fold_name(name).startswith((GUEST_PREFIX, BOT_PREFIX)):
            raise forms.ValidationError(
                f"Names that start with {GUEST_PREFIX} or {BOT_PREFIX} are reserved."
            )
        if Player.objects.named(name).exists():
            raise forms.ValidationError(NAME_TAKEN)
        return name

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password, Player(username=self.cleaned_data.get("username", "")))
        return password


class LoginForm(auth_forms.AuthenticationForm):
    error_messages = auth_forms.AuthenticationForm.error_messages | {
        "invalid_login": "That user name and password do not match."
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = "User name"


class PreferencesForm(forms.ModelForm):
    class Meta:
        model = Player
        fields = ["email", "on_leaderboards"]
        labels = {"email": "Email address"}
        help_texts = {"email": "Optional. Used only to reset your password."}


class DeleteAccountForm(forms.Form):
    password = forms.CharField(
        strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, player: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.player = player
        if player.is_guest:  # who has no password
            del self.fields["password"]

    def clean_password(self) -> None:
        if not self.player.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")
