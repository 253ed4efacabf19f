"""A tournament laid out as stages and standings, for its page, the projector and paper."""

from tournaments.views.public.event.context import event_context

__all__ = ["event_context"]
