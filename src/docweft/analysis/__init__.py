"""The studies of `docweft analyze`, one a module."""
