"""What a class needs beyond the lessons."""
