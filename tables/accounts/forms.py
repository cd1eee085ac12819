"""Signing up, logging in and account settings."""

from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.password_validation import validate_password

from tables.guests import BOT_PREFIX, GUEST_PREFIX
from tables.models import Player
from tables.models.names import looks_like, looks_of, validate_name

from .services import credentials

NAME_TAKEN = "That name is taken. Choose another."
PASSWORD_HINT = "At least 8 characters, and not a common password."
SHUT_OUT = "The password is right, but staff have shut this account out. Ask whoever runs the site."
WRONG_PASSWORD = "That is not your password."


class NameField(auth_forms.UsernameField):
    """A name that is being chosen."""

    default_validators = [validate_name]
    default_error_messages = {
        "max_length": "A name may have at most %(limit_value)d characters. This has %(show_value)d."
    }

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # With `maxlength`, a browser cuts a longer name short and says nothing.
        return super().widget_attrs(widget) | {"maxlength": False}


class CurrentPasswordField(forms.CharField):
    widget = forms.PasswordInput({"autocomplete": "current-password"})

    def __init__(self, **options: Any) -> None:
        super().__init__(strip=False, **options)


class SignUpForm(forms.Form):
    username = NameField(
        label="User name",
        max_length=30,
        help_text="Shown on the leaderboards.",
        widget=forms.TextInput({"autofocus": True}),
    )
    password = forms.CharField(
        strip=False,
        help_text=PASSWORD_HINT,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        # A guest is shown as plain "Guest".
        if looks_like(name, "Guest"):
            raise forms.ValidationError("That name is reserved.")
        if any(look.startswith((GUEST_PREFIX, BOT_PREFIX)) for look in looks_of(name)):
            raise forms.ValidationError(
                f"Names that start with {GUEST_PREFIX} or {BOT_PREFIX} are reserved."
            )
        if Player.objects.named(name).exists():
            raise forms.ValidationError(NAME_TAKEN)
        if Player.objects.looking_like(name).exists():
            raise forms.ValidationError("That name looks like one that is taken. Choose another.")
        return name

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password, Player(username=self.cleaned_data.get("username", "")))
        return password


class LoginForm(auth_forms.AuthenticationForm):
    error_messages = {
        "invalid_login": "That user name and password do not match.",
        "inactive": SHUT_OUT,
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = "User name"


class ResetPasswordForm(auth_forms.SetPasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HINT
        self.fields["new_password2"].help_text = ""
        self.fields["new_password2"].label = "New password again"

    def save(self, commit: bool = True) -> Player:
        return credentials.set_password(self.user, self.cleaned_data["new_password1"])


class ChangePasswordForm(ResetPasswordForm, auth_forms.PasswordChangeForm):
    pass


class ChangesForm(forms.ModelForm):
    """Its `changed_data` is what was changed on the page, however old the page is.

    Saving only that leaves alone whatever has been changed elsewhere since.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in self.fields.keys() & self.initial.keys():
            # A program that sends no earlier value is compared with the stored one.
            sent = self.add_initial_prefix(name) in self.data
            self.fields[name].show_hidden_initial = sent or not self.is_bound


class PreferencesForm(ChangesForm):
    password = CurrentPasswordField(required=False, help_text="Needed only to change the address.")
    field_order = ["email", "password"]

    class Meta:
        model = Player
        fields = ["email", "on_leaderboards"]
        labels = {"email": "Email address"}
        help_texts = {"email": "Optional. Used only to reset your password."}

    @property
    def changes(self) -> list[str]:
        changed = [name for name in self.changed_data if name != "password"]
        return [name for name in changed if name != "email" or name in self.data]

    def clean_password(self) -> None:
        # Whoever sets the address can reset the password, and so take the account.
        if "email" not in self.changes:
            return
        if not self.cleaned_data["password"]:
            raise forms.ValidationError("Type your password to change the email address.")
        if not self.instance.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(WRONG_PASSWORD)


class DeleteAccountForm(forms.Form):
    password = CurrentPasswordField()

    def __init__(self, player: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.player = player
        if player.is_guest:  # who has no password
            del self.fields["password"]

    def clean_password(self) -> None:
        if not self.player.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(WRONG_PASSWORD)
