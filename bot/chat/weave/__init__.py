"""Planning a cloth, and a label for its buyer."""
