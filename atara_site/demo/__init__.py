"""A made-up club to look round."""

from atara_site.demo.season import fill
from atara_site.demo.sign_in import organiser, sign_in_lines

__all__ = ["fill", "organiser", "sign_in_lines"]
