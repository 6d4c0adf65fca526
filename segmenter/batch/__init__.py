"""Cuts files in a batch."""
