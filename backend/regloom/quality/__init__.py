"""Are the samples sound? Checks of bulk samples against one another and against their labels."""
