"""Users' files: text in any usual encoding, corpora, word lists, tables, and safe output."""
