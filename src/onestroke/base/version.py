"""The one place where the version is set."""

__version__ = "1.0.0"
