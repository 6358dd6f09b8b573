"""Reading a spreadsheet as people fill it in. It stores nothing."""
