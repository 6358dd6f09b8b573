"""Planning a whole cloth for an order. Reads the catalogue and the lore, and stores nothing."""
