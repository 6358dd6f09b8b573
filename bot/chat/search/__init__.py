"""Searching with a photo: its motifs, impressions and pictures."""
