import grimp
import networkx


def test_no_module_is_in_an_import_circle():
    """Imports inside functions count, and so do those for the type checker."""
    graph = grimp.build_graph("onestroke", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    groups = networkx.strongly_connected_components(networkx.DiGraph(imports))
    assert len(imports) > 100
    assert [sorted(group) for group in groups if len(group) > 1] == []
