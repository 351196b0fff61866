"""A scene to SVG, PNG, GIF, PDF or the terminal."""
