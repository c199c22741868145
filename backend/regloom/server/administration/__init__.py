"""What an administrator does with users, and with projects that have lost their owner."""
