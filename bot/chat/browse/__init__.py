"""Finding motifs without a photo: words, lists and cards."""
