"""Inputs and settings to a network and its record: the one path behind every interface."""
