"""Imports: a source becomes a plan, which is held against the home and written as one change."""
