"""The real settings, cut off from whatever club this computer keeps. DATABASE_URL runs the tests on PostgreSQL."""

import os
import tempfile

_folder = tempfile.TemporaryDirectory(prefix="atara-tests-")
os.environ["ATARA_DATA_DIR"] = _folder.name
for _name in ("REDIS_URL", "EMAIL_URL", "ATARA_PUBLIC_URL", "ATARA_MAIL_FROM"):
    os.environ.pop(_name, None)

from atara_site.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every test client lists all the static files.
WHITENOISE_AUTOREFRESH = True
