"""The functions that `import docweft` offers, one module for each task."""
