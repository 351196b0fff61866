"""The kernels' random numbers. Compiled kernels inline the twins in `_random.pxd`."""

import cython

if not cython.compiled:
    from onestroke.base._bits import scramble


class Random:
    """A stream of SplitMix64, from a `counter` that `Dice.fork` gave."""

    def __init__(self, counter: int) -> None:
        self.counter = counter

    if not cython.compiled:

        def word(self) -> int:
            """64 random bits."""
            self.counter += 1
            return scramble(self.counter)

        def below(self, bound: int) -> int:
            return (self.word() >> 32) * bound >> 32
