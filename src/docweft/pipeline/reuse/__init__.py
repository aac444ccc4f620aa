"""What is translated already: an earlier output, a memory, the finished units of a file."""
