"""Why the system refused, in the reader's language. Python's own words for it are always English."""

import errno

from django.utils.translation import gettext as _


def reason_of(error: OSError) -> str:
    reasons: dict[int | None, str] = {
        errno.ENOENT: _("there is no such file or folder"),
        errno.ENOTDIR: _("that is not a folder"),
        errno.EISDIR: _("that is a folder"),
        errno.ENOSPC: _("the disk is full"),
        errno.EROFS: _("the disk is read-only"),
        errno.EADDRINUSE: _("another program has the port"),
        **dict.fromkeys((errno.EACCES, errno.EPERM), _("the system does not allow it")),
    }
    return reasons.get(error.errno) or error.strerror or str(error)
