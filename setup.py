"""Compile the kernels: every module under src/ that has a .pxd beside it.

ONESTROKE_CHECKED=1 turns bounds checks on. Where compiling fails, the kernels run as Python.
"""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

CHECKED = bool(os.environ.get("ONESTROKE_CHECKED"))
SHARED = "onestroke._cyutility"  # Cython's memoryview support, built once and not in each kernel


class AllOrNone(build_ext):
    """A compiled kernel cannot call one that is not, so one failure leaves them all as Python."""

    def run(self) -> None:
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError) as error:
            self.warn(f"The kernels will run uncompiled, and slowly: {error}")
            for built in self.extensions:
                Path(self.get_ext_fullpath(built.name)).unlink(missing_ok=True)
            self.extensions = []


def extension(name: str, source: Path) -> Extension:
    flags = [] if sys.platform == "win32" else ["-O3", "-g0"]
    return Extension(name, [source.as_posix()], extra_compile_args=flags)


kernels = [
    extension(".".join(source.with_suffix("").parts[1:]), source)
    for source in sorted(Path("src").rglob("_*.py"))
    if source.with_suffix(".pxd").exists()
]
setup(
    ext_modules=cythonize(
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
    ),
    cmdclass={"build_ext": AllOrNone},
    options={"build_ext": {"parallel": os.cpu_count()}},
)
