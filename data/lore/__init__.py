"""Cited facts on occasions, layouts and sayings, and answering questions from them."""
