"""Prints the CMake that Zephyr would run for the given modules, under this folder's prj.conf."""

import sys
import tempfile
from pathlib import Path

import kconfiglib  # type: ignore[import-untyped]
import yaml  # type: ignore[import-untyped]

KERNEL = """
config CPU_CORTEX_M
    def_bool y
config MAIN_STACK_SIZE
    int "Stack"
"""


def main() -> None:
    kconfig, subdirectories = KERNEL, ""
    for root in map(Path, sys.argv[1:]):
        module = yaml.safe_load((root / "zephyr/module.yml").read_text())
        assert all((root / sample).is_dir() for sample in module["samples"])
        kconfig += f'source "{root / module["build"]["kconfig"]}"\n'
        subdirectories += f'add_subdirectory("{root / module["build"]["cmake"]}" modules/{module["name"]})\n'

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "Kconfig").write_text(kconfig)
        options = kconfiglib.Kconfig(f"{folder}/Kconfig")
    options.warn_assign_undef = True
    options.load_config("prj.conf")
    assert not options.warnings
    for symbol in options.unique_defined_syms:
        print(f'set(CONFIG_{symbol.name} "{symbol.str_value}")')
    print(subdirectories)


if __name__ == "__main__":
    main()
