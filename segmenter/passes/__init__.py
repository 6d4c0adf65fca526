"""What is added to the decoded words, or changes them. Each pass works on a `Result`."""
