"""A tournament laid out as stages and standings, for its page, the projector and paper."""

from tournaments.pages.event.context import event_context

__all__ = ["event_context"]
