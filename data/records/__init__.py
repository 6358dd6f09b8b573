"""Field records from draft to decision, and the consent of those who send them.

Only `states` writes to the `records` table. Nothing here knows of Telegram's library.
"""
