"""The studies of `docweft analyze` as functions, one a module."""
