# Keeps a GLB's extras through the import, which replaces some nodes and would lose theirs.
@tool
extends GLTFDocumentExtension


func _import_post(state: GLTFState, root: Node) -> Error:
	if state.json.get("asset", {}).get("generator", "") != "Diorama":
		return OK
	var marks := Node.new()
	marks.name = "DioramaMarks"
	marks.set_meta("nodes", state.json.get("nodes", []))
	root.add_child(marks)
	marks.owner = root
	return OK
