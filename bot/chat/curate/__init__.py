"""Changing the catalogue from the chat: review, edits, history and undo.

It is for curators, but for a weaver's own remarks in `knowledge`. `data.curation` writes.
"""
