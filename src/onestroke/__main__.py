"""`python -m onestroke` is the `onestroke` command."""

from onestroke.cli import main

if __name__ == "__main__":
    main()
