"""Boards and answers as pictures and booklets. It asks what a page needs, and then renders."""
