"""Writes random kernels that have one defined result. writer.py is the place to start."""
