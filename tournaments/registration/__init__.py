"""Asking to enter a tournament, with no account."""
