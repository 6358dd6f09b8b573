"""The line to Telegram: receiving, working through and sending. It knows nothing of songket."""
