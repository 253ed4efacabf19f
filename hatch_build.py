"""Compiles the translations, since users have no gettext, and ships the templates inside the package."""

from pathlib import Path
from typing import Any

import polib
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteFilesHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        for catalogue in root.glob("atara_site/locale/*/LC_MESSAGES/*.po"):
            polib.pofile(str(catalogue)).save_as_mofile(str(catalogue.with_suffix(".mo")))
        # An editable install reads the checkout's templates; a copy would go stale.
        if version != "editable":
            build_data["force_include"][str(root / "templates")] = "atara_site/templates"
