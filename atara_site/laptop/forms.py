"""The forms of the laptop's pages."""

from pathlib import Path
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.base.actors import role_of
from games.club.forms import AccountForm


class FolderForm(forms.Form):
    folder = forms.CharField(
        label=_("Folder for backups"),
        max_length=500,
        widget=forms.TextInput({"spellcheck": "false", "autocomplete": "off"}),
        help_text=_("Paste a folder's address from the file manager, such as E:\\ for a USB stick."),
    )

    def clean_folder(self) -> str:
        # Windows's "Copy as path" adds the quotes.
        text: str = self.cleaned_data["folder"].strip('"')
        if not Path(text).is_absolute():
            raise forms.ValidationError(gettext("Give the folder's whole address, from the drive onwards."))
        return text


class PasswordForm(AccountForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        names = [user.username for user in User.objects.filter(is_active=True).order_by("pk") if role_of(user)]
        self.fields["username"] = forms.ChoiceField(label=_("Username"), choices=[(name, name) for name in names])


class RestoreForm(forms.Form):
    file = forms.FileField(
        label=_("Backup file"), max_length=255, help_text=_("Its name ends in .atara. Up to 500 MB.")
    )
