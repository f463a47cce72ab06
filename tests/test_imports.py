"""What import-linter cannot say: its check for circles is between packages, and misses `import_module`."""

import re
from graphlib import CycleError, TopologicalSorter

import grimp
import pytest

from tests.support import ROOT
from tracker.engine.systems import NAMES

BY_NAME = re.compile(r'import_module\(\s*f?"(tracker[^"]*)"')


def imports():
    """Each module's, at run time: those inside functions count, and those for type checking do not."""
    graph = grimp.build_graph("tracker", exclude_type_checking_imports=True, cache_dir=None)
    found = {module: set(graph.find_modules_directly_imported_by(module)) for module in graph.modules}
    for path in (ROOT / "tracker").rglob("*.py"):
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        for name in BY_NAME.findall(path.read_text(encoding="utf-8")):
            found[module].update(re.sub(r"\{.*?\}", system, name) for system in NAMES)
    return found


def test_no_module_imports_another_in_a_circle():
    """In a circle, what works depends on which module is imported first, and none can be read alone."""
    found = imports()
    assert "tracker.engine.zones.system" in found["tracker.engine.systems"]
    try:
        TopologicalSorter(found).prepare()
    except CycleError as error:
        pytest.fail(" imports ".join(reversed(error.args[1])))
