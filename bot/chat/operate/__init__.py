"""Running the bot from the chat: its status, exports, and who may do what."""
