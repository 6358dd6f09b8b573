"""The conversation, a folder for each feature. `routes` gathers everything it reacts to."""
