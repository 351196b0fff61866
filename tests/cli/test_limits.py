import sys
from pathlib import Path

import pytest

if sys.platform != "linux":
    pytest.skip("needs a cap on memory", allow_module_level=True)

from tests.cli.oversized import CASES, FILE, cap_memory


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_input_past_a_limit_gets_one_line_that_states_it(spawn, case):
    case.write(Path(FILE))
    with Path(FILE).open("rb") as file:
        process = spawn(case.line, stdin=file, preexec_fn=cap_memory)
    out, err = process.communicate()
    Path(FILE).unlink()
    assert (process.returncode, out, err.count(b"\n")) == (2, b"", 1)
    assert case.limit in err.decode()
