"""What only curators may do: review, edit, undo and export."""
