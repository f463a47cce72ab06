"""What a percent file holds."""
