"""The form that carries a record from one look at it to the next, and the edits that its buttons make."""

import base64
import re
from contextlib import suppress
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.notation import read_games
from games.notation.encoding import decode
from games.notation.limits import MAX_RECORD_BYTES
from games.refusals import TooLarge
from games.score import MAX_GAMES
from games.services.placings import Placing

_REPAIR = re.compile(r"([0-9]{1,2}) ([1-9][0-9]{0,3}) (\S{1,12})")
_NUMBERS = {str(number): number for number in range(1, MAX_GAMES + 1)}


def too_large() -> str:
    message = gettext("This is too large. A match's records may take up to %(most)s kB, and a game takes about 1.")
    return message % {"most": MAX_RECORD_BYTES // 1000}


class RecordForm(forms.Form):
    """A chosen file's text goes into the box, and its bytes ride along in `upload` until the text is changed."""

    record = forms.CharField(
        label=_("Record"),
        required=False,
        strip=False,
        help_text=_("Tap the game in on the board, or type or paste it here: one game or the whole match."),
        widget=forms.Textarea(
            {"rows": 7, "spellcheck": "false", "autocapitalize": "none", "autocorrect": "off", "autocomplete": "off"}
        ),
    )
    upload = forms.CharField(required=False, widget=forms.HiddenInput({"data-drafted": True}))
    file = forms.FileField(label=_("Or choose a file"), required=False)

    def __init__(self, posted: QueryDict | None = None) -> None:
        super().__init__(None if posted is None else posted.copy())
        self.placings = _placings(posted or QueryDict())
        self.typed: str = self.data.get("record", "")
        self.uploaded = b""
        with suppress(ValueError):
            self.uploaded = base64.b64decode(self.data.get("upload", ""))
        self._show(self.typed, self.uploaded)

    @property
    def text(self) -> str:
        return _as_shown(self.typed)

    @property
    def content(self) -> str | bytes:
        """What was sent, byte for byte."""
        return self.uploaded if self.uploaded and _as_shown(decode(self.uploaded)) == self.text else self.typed

    def take_file(self, file: "UploadedFile[Any]") -> None:
        """A file takes the place of an earlier file. It goes below anything typed, which is never thrown away."""
        if (file.size or 0) > MAX_RECORD_BYTES:
            raise TooLarge("too-large", too_large(), field="file")
        uploaded = file.read()
        text = _as_shown(decode(uploaded))
        if isinstance(self.content, str) and self.text.strip() not in ("", text.strip()):
            self._show(f"{self.text.rstrip()}\n\n{text}", b"")
        else:
            self._show(text, uploaded)

    def repair(self, suggestion: str) -> None:
        """Accepts a suggestion, given as "GAME PLY TURN". One that no longer fits the text changes nothing."""
        if not (asked := _REPAIR.fullmatch(suggestion)):
            return
        text, wanted, ply, end = self.text, int(asked[1]), int(asked[2]), 0
        for index, record in zip(range(wanted + 1), read_games(text), strict=False):
            start = text.index(record.text, end)
            end = start + len(record.text)
            if index == wanted and ply <= len(record.written_turns):
                self._show(text[:start] + record.with_turn(ply, asked[3]) + text[end:], b"")

    def _show(self, typed: str, uploaded: bytes) -> None:
        self.typed, self.uploaded = typed, uploaded
        self.data.update({"record": self.text, "upload": base64.b64encode(uploaded).decode()})  # type: ignore[attr-defined]


def _as_shown(text: str) -> str:
    """As a text box holds it."""
    return re.sub(r"\r\n?", "\n", text).replace("\0", "\ufffd")


def _placings(posted: QueryDict) -> dict[int, Placing]:
    """The numbers and colours that were chosen by hand, by each game's place in the text."""
    sides = {"first": True, "second": False}
    chosen = {
        index: Placing(_NUMBERS.get(posted.get(f"number-{index}", "")), sides.get(posted.get(f"red-{index}", "")))
        for index in range(MAX_GAMES)
    }
    return {index: placing for index, placing in chosen.items() if placing != Placing()}
