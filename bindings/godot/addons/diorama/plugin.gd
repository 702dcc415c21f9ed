@tool
extends EditorPlugin

var _marks := preload("marks.gd").new()


func _enter_tree() -> void:
	GLTFDocument.register_gltf_document_extension(_marks)


func _exit_tree() -> void:
	GLTFDocument.unregister_gltf_document_extension(_marks)
