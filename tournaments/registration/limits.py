"""How often strangers may ask to enter."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.base.refusals import TooOften
from games.base.throttle import times_asked

# In a minute, from one address. A whole hall may be behind it, reading one poster.
MOST_A_MINUTE = 120


def count_request(request: HttpRequest) -> None:
    if times_asked(f"registration {request.META.get('REMOTE_ADDR', '')}") > MOST_A_MINUTE:
        raise TooOften("too-often", _("Wait a minute, then try again."))
