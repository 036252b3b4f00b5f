"""Guides: steps written in Markdown, their questions, and the terms that they teach."""
