"""Links the archive for the project's compiler. PlatformIO runs this, as library.json asks."""

import re
import subprocess
import sys

import SCons.Script  # type: ignore[import-untyped]

SCons.Script.Import("env")
env = globals()["env"]
lib = env.Dir(".").srcnode()

source = lib.File("architecture.h").abspath
errors = subprocess.run(
    f'{env.subst("$CC")} -E "{source}"',
    shell=True,
    env={name: str(value) for name, value in env["ENV"].items()},
    capture_output=True,
    check=False,
).stderr.decode(errors="replace")

folder = re.search(r"bregman_folder_(\w+)", errors)
if not folder:
    sys.exit(f"bregman could not run the compiler:\n{errors}")
if folder[1] == "none":
    sys.exit("@NO_ARCHIVE@")
env.Append(LIBPATH=[lib.Dir(folder[1]).abspath], LIBS=["bregman"])
