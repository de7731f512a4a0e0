import ast
from graphlib import TopologicalSorter
from pathlib import Path

import mosesprep

ROWS = [
    "errors",
    "kernels workers",
    "text",
    "model_file mapped_file",
    "lm vietnamese english",
    "segment books",
    "links",
    "metrics pair_filter",
    "smt",
    "align reorder lexicon values",
    "report",
    "pipeline",
    "cli",
    "__init__ __main__ tools",
]
ROW_OF = {name: row for row, names in enumerate(ROWS) for name in names.split()}
ROOT = Path(mosesprep.__file__).parent


def imported_names(path):
    """Those inside functions, and those for type checkers, count too."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (prefix + alias.name for alias in node.names)


def imported_packages(path):
    for top, *rest in (name.split(".") for name in imported_names(path)):
        if top in ("mosesprep", "tools"):
            yield rest[0] if top == "mosesprep" else top


def module_name(path):
    return ".".join(path.relative_to(ROOT.parent).with_suffix("").parts).removesuffix(".__init__")


def test_no_modules_import_each_other_in_a_circle():
    names = {module_name(path): list(imported_names(path)) for path in ROOT.rglob("*.py")}
    imports = {
        module: {name if name in names else name.rpartition(".")[0] for name in imported}
        for module, imported in names.items()
    }
    assert "mosesprep.errors" in imports["mosesprep.text.lines"]
    TopologicalSorter(imports).prepare()  # Its error names a circle.


def test_a_package_imports_only_from_the_rows_above_it():
    faults = [
        f"{path.relative_to(ROOT)} imports {other}"
        for path in ROOT.rglob("*.py")
        for own in [path.relative_to(ROOT).parts[0].removesuffix(".py")]
        for other in imported_packages(path)
        if other != own and ROW_OF[other] >= ROW_OF[own]
    ]
    assert faults == []
