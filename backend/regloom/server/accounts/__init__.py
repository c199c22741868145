"""Users, their secrets, and who is calling."""
