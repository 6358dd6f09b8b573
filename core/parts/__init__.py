"""Finding the cloth in a photo, and the motifs on it. It knows only the engines' interface."""
