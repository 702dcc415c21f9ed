# Runs the add-on's example in Godot 3, whose importer has no place for the add-on to keep markings.
extends SceneTree

const Level = preload("res://addons/diorama/level.gd")
const SETTLING = 60  # Frames, in which what was opened last finishes moving.

var walk = preload("res://example/walk.gd").new()
var shut = {}
var opened = []
var arrived = null
var frames = 0


func _initialize():
	var file = File.new()
	file.open(walk.SCENE, File.READ)
	file.seek(12)
	var length = file.get_32()
	file.seek(20)
	walk.level.gltf_nodes = parse_json(file.get_buffer(length).get_string_from_utf8())["nodes"]
	walk.level.connect("opened", self, "on_opened")
	walk.connect("finished", self, "on_finished")
	root.add_child(walk)


func leaves_of(id):
	var places = []
	for leaf in walk.level.node_of(id).get_children():
		places.append(leaf.transform)
	return places


func on_opened(id):
	opened.append(id)
	shut[id] = leaves_of(id)


func on_finished(has_arrived):
	arrived = has_arrived


func _iteration(_seconds):
	frames += 0 if arrived == null else 1
	if frames != SETTLING:
		return
	var faults = [] if arrived else ["it did not arrive"]
	for id in opened:
		if leaves_of(id) == shut[id]:
			faults.append(id + " did not move")
	for entry in walk.level.gltf_nodes:
		var marks = entry.get("extras", {})
		if marks.get("kind", "collider") != "collider" and walk.level.node_of(marks["id"]) == null:
			faults.append(marks["id"] + " has no node")
	var bodies = 0
	for child in walk.level.get_parent().get_children():
		bodies += 1 if child is RigidBody else 0
	print("opened ", opened, "; ", bodies, " rigid bodies, ", get_nodes_in_group("seat").size(),
			" seats, ", get_nodes_in_group("socket").size(), " sockets")
	print("faults: ", faults)
	quit()
