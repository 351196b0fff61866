"""Run the benchmarks: `python -m benchmarks [NAME...]`. Each prints Markdown tables."""

import sys
from importlib import import_module
from pathlib import Path

NAMES = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*"))

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(NAMES):
        sys.exit(f"No benchmark is called {min(unknown)}. There are: {', '.join(NAMES)}.")
    for name in sys.argv[1:] or NAMES:
        print(f"\n## {name}")
        import_module(f"benchmarks.bench_{name}").main()
