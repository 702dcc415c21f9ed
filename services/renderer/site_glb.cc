#include "services/renderer/site_glb.h"

#include <algorithm>
#include <optional>

#include "absl/strings/str_join.h"
#include "common/bounds.h"
#include "common/mesh/glb_writer.h"
#include "common/space/room_message.h"
#include "common/status.h"
#include "glm/trigonometric.hpp"
#include "services/renderer/engine/export.h"
#include "services/renderer/engine/joints.h"
#include "services/renderer/land/land_engine.h"
#include "services/renderer/land/own_land.h"
#include "services/renderer/picture/lighting.h"
#include "services/renderer/shell/shell.h"

namespace diorama::renderer {
namespace {

constexpr float kLampCandela = 64;      // A bulb of 800 lumens.
constexpr float kCeilingCandela = 160;  // A fitting of 2,000.
// For each Time. Far under the real sun's, so that one exposure suits it and the lamps.
constexpr std::array kSunLux = {0.0F, 400.0F, 120.0F, 6.0F};
// Godot takes a light's intensity as its energy, of which 1 is a lit room.
constexpr float kCandelaForOne = 100;
constexpr float kLuxForOne = 250;
// Metres.
constexpr float kBelowFitting = 0.05F;  // So that a ceiling lamp does not shade its own light.
constexpr float kBelowCeiling = 0.4F;
constexpr float kLightRange = 10;
constexpr double kSlimmestAgent = 0.05;
constexpr double kWidestAgent = 1;

constexpr Mm kThinnestLit = 500;

// A viewer that knows nothing of these nodes draws nothing for them.
Material Unseen(const char* name) { return {.name = name, .colour = {0.2F, 0.7F, 1, 0}}; }

// Equal for equal meshes, as a hotel's doors and windows are.
size_t HashOf(const Mesh& mesh) {
  size_t hash = 0;
  const auto mix = [&](const auto& values) {
    const std::string_view bytes(reinterpret_cast<const char*>(values.data()),
                                 values.size() * sizeof(values[0]));
    hash = hash * 31 + std::hash<std::string_view>()(bytes);
  };
  for (const MeshPart& part : mesh.parts) {
    mix(part.positions);
    mix(part.normals);
    mix(part.uvs);
    mix(part.material.name);
    mix(part.material.texture);
    mix(std::array{part.material.colour, glm::vec4(part.material.emission, 0)});
  }
  return hash;
}

absl::Status CheckPosition(const std::string& field, const v1::Position& at) {
  for (const double length : {at.x(), at.y(), at.z()}) {
    RETURN_IF_ERROR(CheckRange(field, length, -2 * kFarthest, 2 * kFarthest, "m"));
  }
  return absl::OkStatus();
}

// An empty node.
absl::StatusOr<GlbNode> PointAt(const std::string& field, const std::string& category,
                                const v1::Pose& pose) {
  const v1::Position& at = pose.position();
  RETURN_IF_ERROR(CheckText("the name of " + field, category));
  RETURN_IF_ERROR(CheckPosition("the position of " + field, at));
  RETURN_IF_ERROR(CheckRange("the yaw of " + field, pose.yaw(), -360, 360));
  return GlbNode{.translation = glm::vec3(at.x(), at.y(), at.z()), .yaw = pose.yaw()};
}

class SiteWriter {
 public:
  explicit SiteWriter(const Site& site, const v1::EngineOptions& options = {})
      : site_(site),
        real_lights_(options.real_lights()),
        room_id_(site.scene.spaces().empty() ? "room" : site.scene.spaces(0).id()) {
    for (const Piece& piece : site.things.pieces) taken_.insert(piece.id);
    for (int i = 0; i < site.scene.placements_size(); ++i) {
      placed_[site.scene.placements(i).id()] = &site.things.pieces[i];
    }
    if (options.joints()) joints_.emplace(site.things, writer_);
  }

  // It counts their triangles.
  PieceSink Shell() {
    return [this](const Piece& piece, const Mesh& mesh) {
      shell_triangles_ += Triangles(mesh);
      if (!joints_ || !joints_->KeepsBack(piece, mesh)) AddShellPiece(piece, mesh);
    };
  }

  // With the leaves of joints, which no budget simplifies.
  int64_t shell_triangles() const {
    return shell_triangles_ + (joints_ ? joints_->Triangles() : 0);
  }

  // After the shell. Returns the things, if they differ from the site's.
  std::optional<PieceSet> OpenDoors() {
    if (!joints_) return std::nullopt;
    joints_->AddDoors(
        [&](const Piece& piece, const Mesh& mesh) { return AddShellPiece(piece, mesh); },
        [&](const Mesh& mesh) { return AddShellMesh(mesh, "door leaf"); });
    return joints_->Bodies();
  }

  void AddThings(const PieceSet& set, const FullModels& full) {
    std::map<int, int> written;
    for (int i = 0; i < std::ssize(set.pieces); ++i) {
      const Piece& piece = set.pieces[i];
      const auto [mesh, first] = written.try_emplace(full.Has(piece) ? -1 : piece.mesh, -1);
      if (first && !full.Has(piece))
        mesh->second = writer_.AddMesh(set.meshes[piece.mesh], CategoryOf(piece));
      const bool is_placed = i < site_.scene.placements_size();
      const WrittenNode node =
          AddPiece(piece, mesh->second, is_placed ? &site_.scene.placements(i) : nullptr);
      if (joints_) joints_->AddLeaves(i, node);
    }
  }

  // A navmesh has its own edges, and may be for a broader agent than the placer's.
  absl::Status AddSockets(const MeshPart& navmesh, float radius) {
    for (const v1::Socket& socket : site_.scene.play().sockets()) {
      const auto of = placed_.find(socket.of());
      if (of == placed_.end()) continue;
      ASSIGN_OR_RETURN(GlbNode node, PointAt("a socket", socket.category(), socket.pose()));
      RETURN_IF_ERROR(CheckPosition("a socket's stand", socket.stand()));
      const Piece& piece = *of->second;
      node.name = NextId(piece.id + ":" + socket.category());
      const v1::Position& given = socket.stand();
      const glm::vec3 stand =
          OntoNavmesh(navmesh, glm::vec3(given.x(), given.y(), given.z()), 1.5F * radius);
      if (socket.category() == "use") node.translation = stand;
      node.extras["of"] = piece.id;
      for (int axis = 0; axis < 3; ++axis) {
        node.extras[std::string("stand_") + "xyz"[axis]] = std::round(stand[axis] * 1000.0) / 1000;
      }
      Add("socket", socket.category(), piece.space, std::move(node));
    }
    return absl::OkStatus();
  }

  absl::Status AddMarkers() {
    for (const v1::Marker& marker : site_.scene.play().markers()) {
      ASSIGN_OR_RETURN(GlbNode node, PointAt("a marker", marker.name(), marker.pose()));
      RETURN_IF_ERROR(CheckText("a marker's id", marker.id()));
      node.name = taken_.insert(marker.id()).second ? marker.id() : NextId("marker:" + marker.id());
      node.extras["marker"] = true;
      if (placed_.contains(marker.of())) node.extras["of"] = placed_[marker.of()]->id;
      const auto space = site_.by_id.find(marker.space());
      Add("spawn", marker.name(),
          site_.is_room()              ? site_.spaces.data()
          : space == site_.by_id.end() ? nullptr
                                       : space->second,
          std::move(node));
    }
    return absl::OkStatus();
  }

  void AddLand(const PieceSet& set) {
    std::map<int, int> written;
    for (const Piece& piece : set.pieces) {
      const auto [mesh, first] = written.try_emplace(piece.mesh);
      if (first) mesh->second = writer_.AddMesh(set.meshes[piece.mesh], CategoryOf(piece));
      shell_triangles_ += Triangles(set.meshes[piece.mesh]);
      if (mesh->second >= 0) AddPiece(piece, mesh->second);
    }
  }

  void AddCredits() {
    std::vector<std::string> notices;
    for (const auto& [title, author, licence, library] : site_.credits) {
      writer_.AddCredit(
          {{"title", title}, {"author", author}, {"licence", licence}, {"library", library}});
      notices.push_back(absl::StrCat("\"", title, "\"", author.empty() ? "" : " by ", author,
                                     licence.empty() ? "" : absl::StrCat(" (", licence, ")")));
    }
    if (notices.empty()) return;
    writer_.SetCopyright("Models, resized and simplified: " + absl::StrJoin(notices, "; "));
  }

  void AddLights() {
    std::set<const Space*> lit;
    for (const Piece& piece : site_.things.pieces) {
      std::optional<Lamp> lamp = LampOf(piece, site_.things.meshes[piece.mesh]);
      if (!lamp) continue;
      const bool is_overhead = piece.support == "ceiling";
      if (is_overhead) lamp->position.y = piece.position.y - kBelowFitting;
      AddLight(piece.id, *piece.space, *lamp, is_overhead ? kCeilingCandela : kLampCandela);
      lit.insert(piece.space);
    }
    const Time time = site_.spaces.empty() ? Time::kAny : site_.spaces[0].palette->look.time;
    if (time != Time::kAny) AddSunOrMoon(time);
    for (const Space& space : site_.spaces) {
      if (lit.contains(&space) || space.is_open() || (time == Time::kDay && HasDaylight(space))) {
        continue;
      }
      for (const Rect& floor : space.plan.floor) {
        // A round room's floor is many thin strips.
        const bool is_middle = &floor == &space.plan.floor[space.plan.floor.size() / 2];
        if (std::min(floor.width(), floor.depth()) < kThinnestLit && !is_middle) continue;
        const glm::vec2 at = Level(Bounds::Over(floor).centre());
        const glm::vec3 above(at.x, space.plan.CeilingAt(at) - kBelowCeiling, at.y);
        AddLight("ceiling", space, {space.origin + above, glm::vec3(1)}, kCeilingCandela);
      }
    }
  }

  // Engines dislike a scaled collider, so each size has a mesh.
  void AddColliders(const std::vector<Collider>& colliders) {
    std::map<std::array<float, 3>, int> meshes;
    for (const Collider& box : colliders) {
      const auto [mesh, is_new] = meshes.try_emplace({box.size.x, box.size.y, box.size.z});
      if (is_new) {
        const glm::vec3 half(box.size.x / 2, 0, box.size.z / 2);
        mesh->second =
            writer_.AddMesh(BoxMesh({-half, box.size - half}, Unseen("collider")), "collider");
      }
      GlbNode node{.mesh = mesh->second, .translation = box.base, .yaw = box.yaw};
      node.extras["of"] = box.of;
      if (!box.door.empty()) node.extras["door"] = box.door;
      Add("collider", "box", box.space, std::move(node), "-convcolonly");
    }
    for (const Land* land : LandsOf(site_)) {
      Mesh ground = GroundCollider(*land);
      ground.parts[0].material = Unseen("collider");
      Add("collider", "mesh", land->open,
          {.mesh = writer_.AddMesh(ground, "collider"), .extras = {{"of", std::string("terrain")}}},
          "-colonly");
    }
  }

  void AddNavmesh(MeshPart surface) {
    surface.material = Unseen("navmesh");
    Add("navmesh", "navmesh", nullptr, {.mesh = writer_.AddMesh({{std::move(surface)}}, "navmesh")},
        "-navmesh");
  }

  void AddSpawnPoints(const Space& space, const std::vector<Foothold>& footholds) {
    const Land* land = site_.land.get();
    const bool is_entered = land != nullptr && land->open == &space && land->stated.has_entrance();
    for (const SpawnPoint& point :
         ChooseSpawnPoints(space, footholds, is_entered ? &land->stated.entrance() : nullptr)) {
      Add("spawn", point.is_entrance ? "entrance" : "open floor", &space,
          {.translation = point.at, .yaw = point.yaw});
    }
  }

  std::string Finish() && { return std::move(writer_).Finish(); }

 private:
  static std::string CategoryOf(const Piece& piece) {
    return piece.category.empty() ? NameOf(piece.kind) : piece.category;
  }

  int AddShellMesh(const Mesh& mesh, const std::string& name) {
    const auto [known, is_new] =
        shell_meshes_.try_emplace(site_.is_room() ? shell_meshes_.size() : HashOf(mesh));
    if (is_new) known->second = writer_.AddMesh(mesh, name);
    return known->second;
  }

  WrittenNode AddShellPiece(const Piece& piece, const Mesh& mesh) {
    return AddPiece(piece, AddShellMesh(mesh, CategoryOf(piece)));
  }

  WrittenNode AddPiece(const Piece& piece, int mesh, const v1::Placement* placed = nullptr) {
    const std::string kind = NameOf(piece.kind);
    GlbNode node{.name = piece.id,
                 .mesh = mesh,
                 .translation = piece.position,
                 .yaw = piece.yaw,
                 .scale = piece.scale};
    if (piece.id.empty() && !site_.is_room()) node.name = NextId(piece.space->id() + ":" + kind);
    if (piece.wild) node.extras["wild"] = true;
    if (piece.soft) node.extras["soft"] = true;
    if (piece.kind == Kind::kObject) {
      node.extras.insert({{"support", piece.support},
                          {"placeholder", piece.placeholder},
                          {"has_front", piece.has_front}});
      if (!piece.prefab.empty()) node.extras["prefab"] = piece.prefab;
    }
    if (piece.kind == Kind::kObject && placed != nullptr && placed->has_play()) {
      const v1::Handling& play = placed->play();
      node.extras.insert({{"tags", absl::StrJoin(play.tags(), ",")},
                          {"mass", std::isfinite(play.mass()) ? play.mass() : 0},
                          {"fixed", play.fixed()}});
    }
    return Add(kind, CategoryOf(piece), piece.space, std::move(node));
  }

  // "wall_1", "wall_2" and so on, passing over ids that things have.
  std::string NextId(const std::string& stem) {
    while (true) {
      std::string id = absl::StrCat(stem, "_", ++counts_[stem]);
      if (!taken_.contains(id)) return id;
    }
  }

  // A node's name is made from its id, and then the `hint` that Godot's importer acts on.
  WrittenNode Add(const std::string& kind, const std::string& category, const Space* space,
                  GlbNode node, const char* hint = "") {
    if (node.name.empty()) node.name = NextId(kind);
    node.extras.insert({{"kind", kind}, {"id", node.name}, {"category", category}});
    if (space != nullptr) {
      node.extras.insert({{"space", site_.is_room() ? room_id_ : space->id()},
                          {"storey", space->stated->storey()}});
    }
    const std::string of = kind == "collider" ? "_" + std::get<std::string>(node.extras["of"]) : "";
    WrittenNode written{.id = node.name, .name = names_.For(node.name + of)};
    node.name = written.name + hint;
    written.index = writer_.AddNode(node);
    return written;
  }

  // It shines in by the first space's windows, as in the picture.
  void AddSunOrMoon(Time time) {
    const FloorPlan& plan = site_.spaces[0].plan;
    Lighting lighting = StudioLighting(MoodOf("day", time), {45, 0});
    lighting.to_sun = glm::normalize(glm::vec3(0.4F, lighting.mood.sun_height, 1));
    AddSun(plan, std::vector(plan.walls.size(), plan.height), lighting);
    const glm::vec3 sun = lighting.mood.sun;
    const float peak = std::max({sun.r, sun.g, sun.b});
    Add("light", "directional", nullptr,
        {.yaw = YawOf(Level(lighting.to_sun)),
         .light = GlbLight{sun / peak,
                           kSunLux[static_cast<size_t>(time)] / (real_lights_ ? 1 : kLuxForOne)},
         .extras = {{"of", std::string(time == Time::kNight ? "moon" : "sun")}},
         .pitch = -std::round(glm::degrees(std::asin(lighting.to_sun.y)))});
  }

  void AddLight(const std::string& of, const Space& space, const Lamp& lamp, float candela) {
    const float peak = std::max({lamp.light.r, lamp.light.g, lamp.light.b});
    Add("light", "point", &space,
        {.translation = lamp.position,
         .light = GlbLight{lamp.light / peak, peak * candela / (real_lights_ ? 1 : kCandelaForOne),
                           kLightRange},
         .extras = {{"of", of}}});
  }

  const Site& site_;
  bool real_lights_;
  std::string room_id_;  // If it is one room.
  GlbWriter writer_;
  NodeNames names_;
  std::optional<JointWriter> joints_;
  std::map<std::string, const Piece*> placed_;  // By their placements' ids.
  std::map<size_t, int> shell_meshes_;
  int64_t shell_triangles_ = 0;
  std::set<std::string> taken_;
  std::map<std::string, int> counts_;
};

}  // namespace

absl::StatusOr<std::string> WriteSiteGlb(const Site& site, const v1::EngineOptions& options,
                                         FullModels full) {
  const double radius =
      options.agent_radius() == 0 ? ToMetres(kWalkerRadius) : options.agent_radius();
  RETURN_IF_ERROR(CheckRange("engine.agent_radius", radius, kSlimmestAgent, kWidestAgent, "m"));
  SiteWriter writer(site, options);
  for (const Land* land : LandsOf(site)) writer.AddLand(land->pieces);
  // They cannot be simplified, and nothing needs them.
  if (site.land != nullptr && options.max_triangles() == 0) {
    writer.AddLand(site.land->crags);
    writer.AddLand(site.land->sward);
  }
  BuildWholeBuilding(site, writer.Shell());
  std::optional<PieceSet> simplified = writer.OpenDoors();
  if (options.max_triangles() != 0 &&
      writer.shell_triangles() + full.CountTriangles(site) > options.max_triangles()) {
    full = {};
    if (!simplified) simplified = site.things;
    RETURN_IF_ERROR(
        FitTriangleBudget(options.max_triangles(), writer.shell_triangles(), *simplified));
  }
  writer.AddThings(simplified ? *simplified : site.things, full);
  writer.AddCredits();
  if (options.lights()) writer.AddLights();
  RETURN_IF_ERROR(writer.AddMarkers());
  if (options.colliders()) {
    std::vector<Collider> colliders = SiteColliders(site);
    FitColliders(site, colliders);
    writer.AddColliders(colliders);
  }
  MeshPart navmesh;
  if (options.navmesh() || options.spawn_points()) {
    ASSIGN_OR_RETURN(Navigation navigation, Navigate(site, static_cast<float>(radius)));
    if (options.navmesh()) {
      KeepVerticesApart(navmesh = std::move(navigation.surface));
      writer.AddNavmesh(navmesh);
    }
    for (size_t i = 0; i < site.spaces.size() && options.spawn_points(); ++i) {
      writer.AddSpawnPoints(site.spaces[i], navigation.footholds[i]);
    }
  }
  if (options.sockets()) RETURN_IF_ERROR(writer.AddSockets(navmesh, static_cast<float>(radius)));
  ASSIGN_OR_RETURN(std::string glb, full.GraftOnto(std::move(writer).Finish()));
  return Compress(std::move(glb), options.compression());
}

std::string WriteBuildingGlb(const Site& site) {
  SiteWriter writer(site);
  for (const Land* land : LandsOf(site)) writer.AddLand(land->pieces);
  BuildWholeBuilding(site, writer.Shell());
  BuildLowWalls(site, writer.Shell());
  return std::move(writer).Finish();
}

}  // namespace diorama::renderer
