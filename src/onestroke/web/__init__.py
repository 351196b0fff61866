"""The local page and the JSON API behind it. They hold no rule of any puzzle."""

from onestroke.web.server import serve

__all__ = ["serve"]
