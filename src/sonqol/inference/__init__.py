"""Runs neural networks on the CPU, and work on several cores."""
