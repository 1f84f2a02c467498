"""What the people at the table say and write."""
