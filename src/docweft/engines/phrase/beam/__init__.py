"""The beam decoder, which translates each sentence on its own."""
