"""The steps that make the bundled model."""
