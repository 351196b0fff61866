"""What the questions give back: plain values.

Each module holds one kind of answer, and the `Form` in which `answer.present` puts it out.
"""
