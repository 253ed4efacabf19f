"""The languages that the site speaks, each under its own name."""

LANGUAGES = [("es", "Español"), ("en", "English")]
