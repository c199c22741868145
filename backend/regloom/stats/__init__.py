"""The statistics that engines and analyses share."""
