"""The user's words, patterns and stop words, as the tables that the decoder reads."""
