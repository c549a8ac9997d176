"""The part of the import rule that import-linter cannot state: core/ uses no outside package."""

import sys

import grimp

PACKAGE = "custom_components.feedwatch"
CORE = f"{PACKAGE}.core"


def outside_imports() -> list[str]:
    """Describe each import in core/ of something that is neither core/ nor the standard library."""
    graph = grimp.build_graph(PACKAGE, include_external_packages=True, cache_dir=None)
    core = {CORE, *graph.find_descendants(CORE)}
    return [
        f"{module} imports {imported}, but core/ may use only the standard library"
        for module in sorted(core)
        for imported in graph.find_modules_directly_imported_by(module) - core
        if imported not in sys.stdlib_module_names
    ]


if __name__ == "__main__":
    sys.exit("\n".join(outside_imports()) or None)
