"""Motifs and their pictures: looking them up, changing them, and the log of changes."""
