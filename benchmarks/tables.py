"""Markdown tables, as the docs show them."""


def print_table(rows):
    """The first row is the header. Each is printed when it comes, since some take minutes."""
    for place, row in enumerate(rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
        if place == 0:
            print("|---" * len(row) + "|")
