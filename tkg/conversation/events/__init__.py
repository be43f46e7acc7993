"""What the speakers told of their doings and plans, and the one that a question asks about."""
