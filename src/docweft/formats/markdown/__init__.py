"""Markdown and MDX, with what Docusaurus, MkDocs, Hugo, Jekyll and Obsidian add to them."""
