"""Work on many texts at once, on threads: lists of words, columns and counts."""
