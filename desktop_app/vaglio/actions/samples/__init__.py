"""Each sample study, run from its text sources with simulated answers."""
