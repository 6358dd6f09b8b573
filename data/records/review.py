"""Moved to `data.curation.review`."""

from data.curation.review import waiting_count as waiting_count
