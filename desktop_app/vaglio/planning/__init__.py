"""Who rates what, in which order, and what they may see."""
