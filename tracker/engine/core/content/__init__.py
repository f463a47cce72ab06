"""What GMs write in files, and how a fight gathers the part that it uses."""
