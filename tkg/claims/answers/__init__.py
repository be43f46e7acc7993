"""What a reply to a question asserts."""
