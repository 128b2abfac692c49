"""A folder for each thing that the GM sees."""
