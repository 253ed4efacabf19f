"""What the fork server of `tests.forks` loads once: the whole site, attached to no club."""

import gc
import os
import sys
from contextlib import suppress
from importlib import import_module

import django
from django.conf import Settings, settings
from django.core.cache import caches
from django.db import connections
from django.template import TemplateSyntaxError, loader
from django.urls import reverse
from django.utils import translation

MODULES = (
    "atara_site.cli",
    "atara_site.management.commands.serve",
    "atara_site.backups.recovery",
    "celery.apps.worker",
    "celery.worker.consumer",
    "django.test",
    "tests.club",
    "tests.programs",
)


def read_settings():
    """Forgets the settings, and all that was made from them, for those of the present environment."""
    from atara_site.celery import app, broker_settings

    for handler in (connections, caches):
        for alias in handler:
            with suppress(AttributeError):
                del handler[alias]
        del handler.settings
        handler._settings = None
    del sys.modules["atara_site.settings"]
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "atara_site.settings")
    # Libraries have added their defaults to the old ones.
    fresh = Settings("atara_site.settings")
    fresh.__dict__ = vars(settings._wrapped) | vars(fresh)
    settings._wrapped = fresh
    app.conf.update(broker_settings())


def _load():
    os.environ["DJANGO_SETTINGS_MODULE"] = "atara_site.settings"
    django.setup()
    from atara_site.celery import app

    for name in (*MODULES, *app.conf.imports):
        import_module(name)
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            reverse("admin:index")
    [folder] = settings.TEMPLATES[0]["DIRS"]
    for template in folder.rglob("*.html"):
        # A broken template is for the test of its page to report.
        with suppress(TemplateSyntaxError):
            loader.get_template(str(template.relative_to(folder)))


gc.disable()
_load()
# Or the collector of each fork would go through all this, and so copy it.
gc.freeze()
gc.enable()
