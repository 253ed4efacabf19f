"""Bringing a club’s past in from files, and writing an event as TRF."""
