"""The one flow behind translate, check and fix."""
