"""What curators and the operator do to motifs, photos, records and weavers' local knowledge.

Every write goes through `data.catalogue.changes`, so it can be previewed and undone.
"""
