"""What a `Result` is turned into: lists, tokens, delimited bytes, Arrow buffers and counts."""
