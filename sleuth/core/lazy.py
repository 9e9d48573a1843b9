"""Package exports that load on first use, since the solver takes half a second to import."""

import sys
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module


def exports(package: str, modules: Mapping[str, Sequence[str]]) -> Callable[[str], object]:
    """A package's `__getattr__`, given the names that each of its modules provides."""

    def find(name: str) -> object:
        for module, names in modules.items():
            if name in names:
                return getattr(import_module(f"{package}.{module}"), name)
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return find


def listing(package: str) -> Callable[[], list[str]]:
    """A package's `__dir__`, so that `dir()`, `help()` and completion show its public names, loaded or not."""

    def names() -> list[str]:
        members = vars(sys.modules[package])
        return sorted({*members["__all__"], *(name for name in members if name.startswith("__"))})

    return names
