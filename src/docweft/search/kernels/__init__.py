"""The compiled side of the search. Importing any module here imports Numba."""
