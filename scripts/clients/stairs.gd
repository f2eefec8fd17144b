# Runs the example, and sets a walker at the foot of each stair.
extends SceneTree

const Walker = preload("res://walker.gd")
const MOST_TICKS = 1200

var main: Spatial
var climbs := []
var ticks := 0
var stairs := 0


func _initialize() -> void:
	main = load("res://main.tscn").instance()
	root.add_child(main)


func _iteration(delta: float) -> bool:
	ticks += 1
	if ticks == 1:
		_set_out()
	for climb in climbs.duplicate():
		var goal: Vector3 = climb.path[0]
		if climb.walker.walk_to(goal, delta) and abs(climb.walker.translation.y - goal.y) < 0.5:
			climb.path.pop_front()
		if climb.path.empty():
			climbs.erase(climb)
			climb.walker.queue_free()
	# The example waits for the climbers, since the wall that it breaks may carry a stair.
	main.set_physics_process(climbs.empty() or ticks > MOST_TICKS)
	if ticks < 2 * MOST_TICKS and not (climbs.empty() and main.is_inside):
		return false
	for climb in climbs:
		print("Stuck on stair %d at %s, short of %s" % [climb.part, climb.walker.translation, climb.path[0]])
	print("Climbed %d of %d" % [stairs - climbs.size(), stairs])
	quit()
	return true


func _set_out() -> void:
	for stair in main.castle.parts.values():
		if not stair.has("path"):
			continue
		var path := []
		for point in stair.path:
			path.append(Vector3(point[0], point[1], point[2]))
		var walker := Walker.new()
		walker.translation = path.pop_front() + Vector3.UP * 0.1
		root.add_child(walker)
		climbs.append({"part": stair.part, "path": path, "walker": walker})
	stairs = climbs.size()
