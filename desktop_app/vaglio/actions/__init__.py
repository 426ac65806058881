"""One function per user intention. None prompts or prints.

Nothing is imported here, so that the rater's window starts without pandas.
"""
