"""Planning a cloth, and a label for its buyer. All state is in the buttons; nothing is stored."""
