"""The parts of speed.py. They need Linux, which tells a process its peak memory."""
