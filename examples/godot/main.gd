# Walks in at the gate and breaks a wall. Then the arrows walk and turn, Enter opens a door, and Space strikes.
extends Spatial

const Castle = preload("castle.gd")
const Walker = preload("walker.gd")
const DOORS = ["door", "gate", "portcullis", "bars"]
const EYES = Vector3(0, 1.6, 0)

var castle := Castle.new()
var walker := Walker.new()
var is_inside := false


func _ready() -> void:
	var sun := DirectionalLight.new()
	sun.rotation_degrees = Vector3(-50, 30, 0)
	sun.shadow_enabled = true
	var camera := Camera.new()
	camera.translation = EYES
	camera.far = 1000
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_SKY
	camera.environment.background_sky = ProceduralSky.new()
	walker.add_child(camera)
	for child in [castle, walker, sun]:
		add_child(child)

	var outside: Vector3 = castle.entrance[0]
	var inside: Vector3 = castle.entrance[1]
	walker.look_at_from_position(outside + (outside - inside).normalized() + Vector3.UP * 0.3, inside, Vector3.UP)
	walker.rotation.x = 0
	for id in castle.parts:
		var at: Vector3 = castle.parts[id].node.global_transform.origin
		if castle.parts[id].form in DOORS and at.distance_to(Geometry.get_closest_point_to_segment(at, outside, inside)) < 1:
			castle.open(id)


func _physics_process(delta: float) -> void:
	if is_inside:
		_steer(delta)
	elif walker.walk_to(castle.entrance[1], delta):
		is_inside = true
		print("Walked in at the gate.")
		_break_a_wall()


# The nearest length of the castle's wall.
func _break_a_wall() -> void:
	var nearest := -1
	var least := INF
	for id in castle.parts:
		var node: Spatial = castle.parts[id].node
		var is_length: bool = node.get_parent().name.begins_with("curtain") or node.get_parent().name.begins_with("palisade")
		var distance := node.global_transform.origin.distance_to(walker.translation)
		if is_length and castle.parts[id].form == "wall" and castle.stands(id) and distance < least:
			nearest = id
			least = distance
	if nearest >= 0:
		print("Broke wall %d, and %d parts fell." % [nearest, castle.damage(nearest, castle.parts[nearest].hit_points).size()])


func _steer(delta: float) -> void:
	walker.rotate_y((Input.get_action_strength("ui_left") - Input.get_action_strength("ui_right")) * 2 * delta)
	var ahead := -walker.transform.basis.z
	walker.walk(ahead * (Input.get_action_strength("ui_up") - Input.get_action_strength("ui_down")), delta)
	if not Input.is_action_just_pressed("ui_accept"):
		return
	var hit := get_world().direct_space_state.intersect_ray(walker.translation + EYES, walker.translation + EYES + ahead * 4)
	var id := castle.part_of(hit.collider) if hit else -1
	if id >= 0 and Input.is_action_pressed("ui_select"):
		print("%d parts fell." % castle.damage(id, 50).size())
	elif id >= 0 and castle.parts[id].form in DOORS:
		castle.open(id)
