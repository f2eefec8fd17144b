# The agent that a castle suits. Its origin is at its feet.
extends KinematicBody

const RADIUS = 0.3
const HEIGHT = 1.8
const STEEPEST = deg2rad(60)
const SPEED = 3.0
const GRAVITY = 9.8

var _falling := 0.0


func _init() -> void:
	var capsule := CapsuleShape.new()
	capsule.radius = RADIUS
	capsule.height = HEIGHT - 2 * RADIUS
	var shape := CollisionShape.new()
	shape.shape = capsule
	shape.rotation_degrees.x = 90
	shape.translation.y = HEIGHT / 2
	add_child(shape)
	# It meets the castle, and nothing meets it.
	collision_layer = 0


# One tick's walk in a level direction, or standing still.
func walk(way: Vector3, delta: float) -> void:
	_falling = 0.0 if is_on_floor() else _falling + GRAVITY * delta
	var velocity := way * SPEED
	if is_on_floor():
		velocity = velocity.slide(get_floor_normal())
	velocity.y -= _falling
	velocity = move_and_slide_with_snap(velocity, Vector3.DOWN * 0.3, Vector3.UP, true, 4, STEEPEST)


# The same toward a point. True once it is over or under it.
func walk_to(point: Vector3, delta: float) -> bool:
	var way := point - translation
	way.y = 0
	walk(way.normalized(), delta)
	return way.length() < 0.15
