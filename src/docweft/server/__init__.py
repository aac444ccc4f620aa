"""The HTTP server and its pages: parse, call the API, answer."""
