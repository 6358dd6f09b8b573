"""Charts that people trace from their photos. It may use records, the catalogue and searches."""
