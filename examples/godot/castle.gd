# A castle from `escalade export --detail game`, whose doors open and whose parts fall.
extends Spatial

const FILE = "res://castle.glb"

# Each part's `extras`, with its `node`, by its id and in that order.
var parts := {}
# A point outside the way in, and one inside.
var entrance := []
# The `node` and `extras` of each thing that stands on a part, or that moves, with the part's id.
var _belongings := []


func _init() -> void:
	var model: Spatial = load(FILE).instance()
	add_child(model)
	# Godot 3 imports neither extras nor lights, so they are read from the file.
	var gltf := _read_json()
	var nodes := {}
	_index(model, nodes)
	var found := []
	for entry in gltf.nodes:
		var extras: Dictionary = entry.get("extras", {})
		var node: Spatial = nodes.get(entry.name.trim_suffix("-col"))
		for end in extras.get("entrance", []):
			entrance.append(_vector(end))
		if entry.has("extensions"):
			_light(node, gltf.extensions.KHR_lights_punctual.lights[entry.extensions.KHR_lights_punctual.light])
		if extras.has("hit_points"):
			extras.node = node
			found.append(extras)
		if extras.get("part") != null or extras.has("hinge"):
			var part: int = extras.part if extras.has("part") else int(entry.name.split("_")[1])
			_belongings.append({"part": part, "node": node, "extras": extras})
	found.sort_custom(self, "_has_lower_id")
	for part in found:
		parts[int(part.part)] = part


# Swings a door's leaves, or raises a portcullis.
func open(id: int) -> void:
	for it in _belongings:
		if it.part == id and it.extras.has("hinge"):
			it.node.rotate(_vector(it.extras.hinge.axis).normalized(), deg2rad(it.extras.hinge.degrees))
		elif it.part == id and it.extras.has("rise_m"):
			it.node.translation.y += it.extras.rise_m


# Hurts a part, and gives the ids of all that fall: a part goes when half of what it rests on has.
func damage(id: int, points: float) -> Array:
	var fallen := []
	if not stands(id):
		return fallen
	parts[id].damage += points
	for other in parts:
		var gone := 0
		for under in parts[other].rests_on:
			gone += int(not stands(under))
		var gives_way: bool = gone > 0 and 2 * gone >= parts[other].rests_on.size() and stands(other)
		if gives_way or (other == id and not stands(id)):
			parts[other].damage = parts[other].hit_points
			fallen.append(other)
	for it in _belongings:
		if it.part in fallen:
			it.node.queue_free()
	return fallen


func stands(id: int) -> bool:
	return parts.has(id) and parts[id].damage < parts[id].hit_points


# The id of the part that a body belongs to, or -1.
func part_of(body: Node) -> int:
	for id in parts:
		if stands(id) and parts[id].node.is_a_parent_of(body):
			return id
	return -1


func _read_json() -> Dictionary:
	var file := File.new()
	var _error := file.open(FILE, File.READ)
	file.seek(12)
	var length := file.get_32()
	file.seek(20)
	return parse_json(file.get_buffer(length).get_string_from_utf8())


func _index(node: Node, nodes: Dictionary) -> void:
	nodes[str(node.name)] = node
	for child in node.get_children():
		_index(child, nodes)


func _light(node: Spatial, kind: Dictionary) -> void:
	var light := OmniLight.new()
	light.light_color = Color(kind.color[0], kind.color[1], kind.color[2])
	light.omni_range = kind["range"]
	node.add_child(light)


func _has_lower_id(a: Dictionary, b: Dictionary) -> bool:
	return a.part < b.part


func _vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])
