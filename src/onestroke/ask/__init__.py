"""A question in, an answer out: the only way from the library, the command or the page to a solver.

`table` lists the questions, and `asking.ask` puts one to a board. Each other module holds a
`Question` with its options, and the library's functions for it.
"""
