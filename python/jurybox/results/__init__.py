"""Reading a results database of any format."""
