"""The flow behind `label`."""
