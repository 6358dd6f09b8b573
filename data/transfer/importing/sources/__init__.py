"""From what an operator gives to a plan. It reads files, and never the database."""
