"""What the model can say of a user's text: its keywords, and its new words."""
