"""Field records from draft to decision, and the consent of those who send them.

Only `states` writes to the `records` table, apart from the catalogue's undo, which puts back
the cells that it logged. Nothing here knows of Telegram's library.
"""
