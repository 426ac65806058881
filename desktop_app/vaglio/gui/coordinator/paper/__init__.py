"""Booklets and sheets: handing them out, and taking their answers in."""
