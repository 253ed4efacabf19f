"""What forms in the pages and the admin share."""

from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone

from games.clock import on_club_clock
from games.refusals import BadInput, Refusal


class ClubDateTimeField(forms.DateTimeField):
    """One box for a time on the club's clock, which says why a time does not exist."""

    widget = forms.DateTimeInput(attrs={"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        zone = timezone.get_current_timezone()
        if not isinstance(value, str) or not value.strip():
            return super().to_python(value)
        try:
            return on_club_clock(datetime.fromisoformat(value.strip()), zone)
        except BadInput as refusal:
            raise forms.ValidationError(refusal.message, refusal.code) from refusal
        except ValueError:
            return super().to_python(value)


def show_refusal(form: forms.BaseForm, refusal: Refusal) -> None:
    """Put a service's refusal beside the field that it names, so that the form comes back as it was typed."""
    form.add_error(refusal.field if refusal.field in form.fields else None, refusal.message)
