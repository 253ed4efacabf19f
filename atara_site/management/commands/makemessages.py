"""Django's `makemessages`, which also finds each `Sentence` and writes a catalogue that changes only with the text."""

from typing import Any

from django.core.management.commands import makemessages


class Command(makemessages.Command):
    xgettext_options = [*makemessages.Command.xgettext_options, "--keyword=Sentence"]
    msgmerge_options = ["-q", "--backup=none", "--update", "--no-fuzzy-matching"]

    def handle(self, *args: Any, **options: Any) -> None:
        ignored = [*options["ignore_patterns"], "tests", "benchmarks", "docs", "dist"]
        tidy = {"ignore_patterns": ignored, "add_location": "file", "no_obsolete": True, "no_wrap": True}
        super().handle(*args, **{**options, **tidy})
