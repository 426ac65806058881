"""Blind human evaluation of rewritten and translated texts. The Python API is `vaglio.api`."""

__version__ = "0.1.0"
