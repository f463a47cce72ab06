"""What sentences mean in the zones system, and how they run."""
