"""What lets a supervisor watch its workers."""
