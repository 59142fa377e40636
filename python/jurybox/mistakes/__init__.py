"""The page for reading what the judges got wrong, and what a change fixed."""
