"""A tournament laid out for the templates in `public/event/`, which serve the site, the projector and paper."""

from tournaments.views.public.event.context import event_context

__all__ = ["event_context"]
