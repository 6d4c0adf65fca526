"""A module for each library that needs one. Each imports its library, and nothing imports them."""
