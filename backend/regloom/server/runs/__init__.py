"""Runs: submitting, checking, splitting into jobs and following them."""
