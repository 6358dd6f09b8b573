"""What the conversation remembers. Nothing here belongs to the catalogue."""
