# Makes an imported Diorama GLB playable. Add a node with this script as a child of the GLB's root.
#
# Each marked node gets its extras as the metadata "diorama", and joins a group for its kind and one
# for each of its tags. Loose things become rigid bodies.
#
# It keeps to what Godot 3 and 4 have in common, so that it can be tested where only 3 is packaged.
extends Node

signal opened(id)
signal closed(id)

const HINTS = ["-convcolonly", "-colonly", "-navmesh"]
const NAMES_IN_GODOT_3 = {
	"RigidBody3D": "RigidBody",
	"CharacterBody3D": "KinematicBody",
	"CollisionShape3D": "CollisionShape",
	"CylinderShape3D": "CylinderShape",
	"Camera3D": "Camera",
	"RemoteTransform3D": "RemoteTransform",
}

# The GLB's nodes, as its JSON lists them. By default those that the add-on's importer kept.
var gltf_nodes = []

var _by_id = {}
var _marked = []
var _colliders = {}  # Lists of static bodies, by the id of their thing or door.
var _animations = {}
var _players = {}
var _open = {}
var _animator = null
var _navigation = null


# An object of a class, by its name in Godot 4.
static func make(type):
	if ClassDB.has_method("instantiate"):
		return ClassDB.call("instantiate", type)
	return ClassDB.call("instance", NAMES_IN_GODOT_3.get(type, type))


# A node's extras: "kind", "id", "category" and so on.
static func marks_of(node):
	return node.get_meta("diorama") if node.has_meta("diorama") else {}


func _ready():
	# Its parent's children cannot be changed until all of them are ready.
	call_deferred("build")


func build():
	if _marked.size() > 0:
		return
	var root = get_parent()
	if root.has_node("DioramaMarks"):
		gltf_nodes = root.get_node("DioramaMarks").get_meta("nodes")
	if gltf_nodes.size() == 0:
		push_error("This scene has no markings. Enable the Diorama add-on, and import it again.")
		return
	_mark(root)
	_sort_colliders()
	for thing in find("object"):
		if not marks_of(thing).get("fixed", true):
			_let_loose(thing)
	for node in find("navmesh"):
		_prepare_navigation(node)
	for child in root.get_children():
		if child is AnimationPlayer:
			_find_animations(child)


# The node with this id, or null.
func node_of(id):
	return _by_id.get(id)


# The nodes of a kind, such as "socket", and if given of one category, such as "sit".
func find(kind, category = ""):
	var found = []
	for node in _marked:
		var marks = marks_of(node)
		if marks["kind"] == kind and (category == "" or marks["category"] == category):
			found.append(node)
	return found


func sockets_of(id, category = ""):
	var found = []
	for socket in find("socket", category):
		if marks_of(socket)["of"] == id:
			found.append(socket)
	return found


# Where a socket's user walks to.
func stand_of(socket):
	var marks = marks_of(socket)
	return get_parent().to_global(Vector3(marks["stand_x"], marks["stand_y"], marks["stand_z"]))


# The corners of the way over the navmesh, or none.
func path(from, to):
	if _navigation == null:
		return []
	if _navigation.has_method("get_simple_path"):
		var corners = []
		for at in _navigation.get_simple_path(_navigation.to_local(from), _navigation.to_local(to)):
			corners.append(_navigation.to_global(at))
		return corners
	var map = _navigation.get_world_3d().navigation_map
	return Array(Engine.get_singleton("NavigationServer3D").map_get_path(map, from, to, true))


func can_open(id):
	return _animations.has(id)


func is_open(id):
	return _open.get(id, false)


# Opens or shuts a door, or all that opens of a thing. An open door is no longer in the way.
func set_open(id, open = true):
	if not can_open(id) or is_open(id) == open:
		return
	_open[id] = open
	# A player plays one animation at a time.
	if not _players.has(id):
		_players[id] = _animator.duplicate()
		get_parent().add_child(_players[id])
	_players[id].play(_animations[id], -1, 1.0 if open else -1.0, not open)
	if marks_of(_by_id[id])["kind"] == "door":
		for body in _colliders.get(id, []):
			for shape in body.get_children():
				shape.set_deferred("disabled", open)
	emit_signal("opened" if open else "closed", id)


func _mark(root):
	var by_name = {}
	for child in root.get_children():
		by_name[_plain(str(child.name))] = child
	for entry in gltf_nodes:
		var marks = entry.get("extras", {})
		var node = by_name.get(_plain(entry["name"]))
		if node == null or not marks.has("kind"):
			continue
		node.set_meta("diorama", marks)
		node.add_to_group("marker" if marks.get("marker", false) else marks["kind"])
		for tag in marks.get("tags", "").split(",", false):
			node.add_to_group(tag)
		_by_id[marks["id"]] = node
		_marked.append(node)


func _sort_colliders():
	var doors = find("door")
	for body in find("collider"):
		var marks = marks_of(body)
		var id = marks.get("door", marks["of"])
		if id == "door":
			id = _nearest(doors, body.global_transform.origin)
		if not _colliders.has(id):
			_colliders[id] = []
		_colliders[id].append(body)


func _nearest(nodes, to):
	var id = ""
	var least = INF
	for node in nodes:
		var distance = node.global_transform.origin.distance_to(to)
		if distance < least:
			least = distance
			id = marks_of(node)["id"]
	return id


# Animations name the thing's node by its path, so it stays where it is in the tree and follows.
func _let_loose(thing):
	var marks = marks_of(thing)
	if not _colliders.has(marks["id"]):
		return
	var body = make("RigidBody3D")
	body.name = str(thing.name) + "_body"
	body.mass = marks["mass"]
	body.sleeping = true
	body.set_meta("diorama", marks)
	var shapes = []
	var middle = Vector3()
	for fixed in _colliders[marks["id"]]:
		shapes += fixed.get_children()
		middle += fixed.transform.origin / _colliders[marks["id"]].size()
	body.transform = thing.transform.orthonormalized()
	body.transform.origin = middle
	get_parent().add_child(body)
	for shape in shapes:
		_move_under(shape, body)
	for fixed in _colliders[marks["id"]]:
		_marked.erase(fixed)
		_by_id.erase(marks_of(fixed)["id"])
		fixed.queue_free()
	_colliders.erase(marks["id"])
	for socket in sockets_of(marks["id"]):
		_move_under(socket, body)
	var follower = make("RemoteTransform3D")
	body.add_child(follower)
	follower.global_transform = thing.global_transform
	follower.remote_path = follower.get_path_to(thing)


func _move_under(node, parent):
	var place = node.global_transform
	node.owner = null
	node.get_parent().remove_child(node)
	node.transform = parent.global_transform.affine_inverse() * place
	parent.add_child(node)


func _prepare_navigation(node):
	if not ClassDB.class_exists("NavigationRegion3D"):
		_navigation = make("Navigation")
		get_parent().add_child(_navigation)
		_move_under(node, _navigation)
		return
	_navigation = node
	# The GLB suits the default grid only while the level is not moved off it or turned.
	var server = Engine.get_singleton("NavigationServer3D")
	if server.has_method("map_set_merge_rasterizer_cell_scale"):
		server.map_set_merge_rasterizer_cell_scale(node.get_world_3d().navigation_map, 0.004)


func _find_animations(animator):
	_animator = animator
	var by_name = {}
	for animation in animator.get_animation_list():
		by_name[_plain(animation)] = animation
	for id in _by_id:
		if by_name.has(_plain(id + ":open")):
			_animations[id] = by_name[_plain(id + ":open")]


# Each version of Godot drops or replaces other signs in names.
func _plain(text):
	var plain = text
	for part in HINTS + ["_", ":", ".", " ", "-", "'", "/"]:
		plain = plain.replace(part, "")
	return plain
