"""The design of an activity run: `proposal` guesses it, and `resolution` turns it into linear models."""
