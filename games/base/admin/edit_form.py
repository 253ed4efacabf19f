"""A form over something stored, which somebody else may change while the page lies open."""

from datetime import datetime
from typing import Any

from django import forms

from games.base.forms import as_typed


class EditForm(forms.Form):
    """A field that was left as shown takes the value stored now, so an old tab never undoes an alias, say."""

    @property
    def shown(self) -> dict[str, str]:
        """What the page first showed of each value in `initial`. It travels in hidden fields."""
        return {name: self.data.get(f"shown-{name}", _as_text(value)) for name, value in self.initial.items()}

    def clean(self) -> None:
        for name, shown in self.shown.items():
            if name in self.cleaned_data and _as_text(self.cleaned_data[name]) == shown:
                self.cleaned_data[name] = self.initial[name]


def _as_text(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"[{','.join(map(_as_text, value)).rstrip(',')}]"
    return as_typed(value) if value is None or isinstance(value, datetime) else str(value)
