from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "atara_site"

    def ready(self) -> None:
        from atara_site.celery import app

        app.set_default()
