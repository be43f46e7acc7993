"""The only code that asks the network for facts. It saves raw replies, and a recipe that builds them offline."""
