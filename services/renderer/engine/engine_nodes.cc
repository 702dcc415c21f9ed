#include "services/renderer/engine/engine_nodes.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "services/renderer/engine/box_mesh.h"
#include "services/renderer/engine/spawn_points.h"
#include "services/renderer/picture/lamp.h"

namespace diorama::renderer {
namespace {

constexpr float kLampCandela = 64;      // A bulb of 800 lumens.
constexpr float kCeilingCandela = 160;  // A fitting of 2,000.
// Metres.
constexpr float kBelowFitting = 0.05F;  // So that a ceiling lamp does not shade its own light.
constexpr float kBelowCeiling = 0.4F;
constexpr float kLightRange = 10;

// A viewer that knows nothing of these nodes draws nothing for them.
Material Unseen(const char* name) { return {.name = name, .colour = {0.2F, 0.7F, 1, 0}}; }

class NodeWriter {
 public:
  NodeWriter(const Stage& furniture, GlbWriter& writer) : writer_(writer) {
    for (const Piece& piece : furniture.pieces) taken_.insert(piece.id);
  }

  // Godot's importer acts on the `hint` at the end of a name.
  void Add(const std::string& kind, const std::string& category, GlbNode node,
           const char* hint = "") {
    std::string id;
    do {
      id = absl::StrCat(kind, "_", ++counts_[kind]);
    } while (taken_.contains(id));
    node.name = id + hint;
    node.extras.insert({{"kind", kind}, {"id", id}, {"category", category}});
    writer_.AddNode(node);
  }

  // Engines dislike a scaled collider, so each size has a mesh.
  void AddCollider(const Collider& box) {
    const auto [mesh, is_new] = boxes_.try_emplace({box.size.x, box.size.y, box.size.z});
    if (is_new) {
      const glm::vec3 half(box.size.x / 2, 0, box.size.z / 2);
      mesh->second =
          writer_.AddMesh(BoxMesh({-half, box.size - half}, Unseen("collider")), "collider");
    }
    Add("collider", "box",
        {.mesh = mesh->second, .translation = box.base, .yaw = box.yaw, .extras = {{"of", box.of}}},
        "-convcolonly");
  }

  void AddNavmesh(MeshPart surface) {
    surface.material = Unseen("navmesh");
    Add("navmesh", "navmesh", {.mesh = writer_.AddMesh({{std::move(surface)}}, "navmesh")},
        "-navmesh");
  }

  void AddLight(const std::string& of, glm::vec3 position, glm::vec3 light, float candela) {
    const float peak = std::max({light.r, light.g, light.b});
    Add("light", "point",
        {.translation = position,
         .light = GlbLight{light / peak, peak * candela, kLightRange},
         .extras = {{"of", of}}});
  }

 private:
  GlbWriter& writer_;
  std::set<std::string> taken_;
  std::map<std::string, int> counts_;
  std::map<std::tuple<float, float, float>, int> boxes_;
};

void AddLights(const FloorPlan& plan, const Stage& furniture, NodeWriter& nodes) {
  bool is_lit = false;
  for (const Piece& piece : furniture.pieces) {
    std::optional<Lamp> lamp = LampOf(piece, furniture.meshes[piece.mesh]);
    if (!lamp) continue;
    const bool is_overhead = piece.support == "ceiling";
    if (is_overhead) lamp->position.y = piece.position.y - kBelowFitting;
    nodes.AddLight(piece.id, lamp->position, lamp->light,
                   is_overhead ? kCeilingCandela : kLampCandela);
    is_lit = true;
  }
  if (is_lit) return;
  for (const auto& [low, high] : FloorRectangles(plan)) {
    const glm::vec2 centre = (low + high) / 2.0F;
    nodes.AddLight("ceiling", {centre.x, plan.height - kBelowCeiling, centre.y}, glm::vec3(1),
                   kCeilingCandela);
  }
}

}  // namespace

absl::Status AddEngineNodes(const EngineWants& wants, const FloorPlan& plan, const Stage& furniture,
                            GlbWriter& writer) {
  NodeWriter nodes(furniture, writer);
  if (wants.lights) AddLights(plan, furniture, nodes);
  if (wants.colliders) {
    for (const Collider& box : ShellColliders(plan)) nodes.AddCollider(box);
    for (const Collider& box : FurnitureColliders(furniture)) nodes.AddCollider(box);
  }
  if (!wants.navmesh && !wants.spawn_points) return absl::OkStatus();
  ASSIGN_OR_RETURN(Navigation navigation,
                   Navigate(plan, FurnitureColliders(furniture), wants.agent_radius));
  if (wants.navmesh) nodes.AddNavmesh(std::move(navigation.surface));
  if (!wants.spawn_points) return absl::OkStatus();
  for (const SpawnPoint& point : ChooseSpawnPoints(plan, navigation.footholds)) {
    nodes.Add("spawn", point.is_entrance ? "entrance" : "open floor",
              {.translation = {point.at.x, 0, point.at.y}, .yaw = point.yaw});
  }
  return absl::OkStatus();
}

}  // namespace diorama::renderer
