# Walks from a level's entrance to the container that is farthest from it, opens each door on the
# way and then the container. Make the level first, in the folder of project.godot:
#
#   diorama scene house --engine all --formats glb --out example
extends Node

signal finished(arrived)

const Level = preload("../addons/diorama/level.gd")
const SCENE = "res://example/scene.glb"
# Metres, and metres a second.
const RADIUS = 0.06
const REACH = 1.5
const SPEED = 1.4
# Frames in which it may make no headway: a door takes that long to open.
const PATIENCE = 120

var level = Level.new()
var _walker = Level.make("CharacterBody3D")
var _camera = Level.make("Camera3D")
var _way = []
var _goal = null
var _frames = 0
var _waited = 0


func _ready():
	var packed = load(SCENE)
	var scene = packed.call("instantiate" if packed.has_method("instantiate") else "instance")
	scene.add_child(level)
	add_child(scene)

	var shape = Level.make("CollisionShape3D")
	shape.shape = Level.make("CylinderShape3D")
	shape.shape.radius = RADIUS
	shape.shape.height = 0.8
	shape.transform.origin.y = 1.0
	_walker.add_child(shape)
	_camera.transform.origin.y = 1.6
	_walker.add_child(_camera)
	_walker.transform.origin.y = -100
	add_child(_walker)


func _physics_process(seconds):
	_frames += 1
	# The navigation map takes some frames to be ready.
	if _frames == 20:
		_set_out()
	if _way.size() == 0:
		return
	var here = _walker.global_transform.origin
	for door in level.find("door"):
		var id = Level.marks_of(door)["id"]
		if door.global_transform.origin.distance_to(here) < REACH:
			level.set_open(id)
	var ahead = _way[0] - here
	var step = ahead.normalized() * min(SPEED * seconds, ahead.length())
	var bump = _walker.move_and_collide(step)
	_waited = 0 if bump == null else _waited + 1
	var turn = wrapf(atan2(-ahead.x, -ahead.z) - _camera.rotation.y, -PI, PI)
	_camera.rotation.y += turn * min(4 * seconds, 1)
	if _waited > PATIENCE:
		print("stuck at ", here)
		_finish(false)
	elif _walker.global_transform.origin.distance_to(_way[0]) < 0.01:
		_way.pop_front()
		if _way.size() == 0:
			level.set_open(Level.marks_of(_goal)["of"])
			_finish(_walker.global_transform.origin.distance_to(level.stand_of(_goal)) < 0.3)


func _set_out():
	var start = level.find("spawn", "entrance")[0].global_transform.origin
	var farthest = 0
	for socket in level.find("socket", "use"):
		var distance = start.distance_to(level.stand_of(socket))
		if level.can_open(Level.marks_of(socket)["of"]) and distance > farthest:
			farthest = distance
			_goal = socket
	if _goal == null:
		print("nothing opens; make the level with --engine all")
		_finish(false)
		return
	_walker.global_transform.origin = start
	_way = level.path(start, level.stand_of(_goal))
	print("walking to ", Level.marks_of(_goal)["of"], " by ", _way.size(), " corners")


func _finish(arrived):
	_way = []
	emit_signal("finished", arrived)
