"""Making and correcting field records, and a contributor's own data."""
