"""From a photo to motifs: the searcher, cached features, engines and evaluation."""
