"""Compile the kernels: every module under src/ that has a .pxd beside it.

ONESTROKE_CHECKED=1 turns bounds checks on. Where compiling fails, the kernels run as Python.
"""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CHECKED = bool(os.environ.get("ONESTROKE_CHECKED"))
SHARED = "onestroke._cyutility"  # Cython's memoryview support, built once and not in each kernel


def extension(name: str, source: Path) -> Extension:
    flags = [] if sys.platform == "win32" else ["-O3", "-g0"]
    return Extension(name, [source.as_posix()], extra_compile_args=flags)


kernels = [
    extension(".".join(source.with_suffix("").parts[1:]), source)
    for source in sorted(Path("src").rglob("_*.py"))
    if source.with_suffix(".pxd").exists()
]
extensions = cythonize(
    [extension(SHARED, Path("src/onestroke/_cyutility.c")), *kernels],
    shared_utility_qualified_name=SHARED,
    include_path=["src"],
    compiler_directives={
        "language_level": 3,
        "annotation_typing": False,
        "infer_types": True,
        "cdivision": True,
        "wraparound": False,
        "boundscheck": CHECKED,
        "initializedcheck": CHECKED,
    },
    quiet=True,
)
for built in extensions:
    built.optional = True

setup(ext_modules=extensions, options={"build_ext": {"parallel": os.cpu_count()}})
