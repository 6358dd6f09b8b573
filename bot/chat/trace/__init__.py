"""From a close-up photo to a chart and its pattern sheet."""
