#include "services/renderer/scene_reader.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/mesh/colour.h"
#include "common/mesh/glb.h"
#include "common/status_macros.h"
#include "common/utf8.h"
#include "platform/blobs/content_hash.h"

namespace diorama::renderer {
namespace {

// Limits, far above any real room. Lengths are metres.
constexpr double kFarthest = 1000;
constexpr double kShortest = 0.1;  // Of a room or an opening.
constexpr double kTallestRoom = 100;
constexpr int kMaxCorners = 256;
constexpr int kMaxOpenings = 500;
constexpr int kMaxPlacements = 20'000;
constexpr size_t kMaxTextBytes = 1000;
constexpr size_t kMaxModelBytes = size_t{200} << 20;  // All together, so that the GLB is one blob.

constexpr double kSlack = 0.002;  // Layouts are rounded to the millimetre.
constexpr double kDoorHeight = 2.05;
constexpr double kWindowHeight = 1.2;
constexpr double kWindowSill = 0.9;

template <typename... Parts>
absl::Status Invalid(const Parts&... parts) {
  return absl::InvalidArgumentError(absl::StrCat(parts...));
}

std::string Quoted(const std::string& text) {
  return absl::StrCat("\"", absl::CHexEscape(text.substr(0, 60)), "\"");
}

absl::Status CheckRange(const std::string& field, double value, double low, double high) {
  if (value >= low && value <= high) return absl::OkStatus();
  return Invalid(absl::StrFormat("%s is %g; it must be from %g to %g", field, value, low, high));
}

absl::Status CheckCount(const std::string& field, int count, int most) {
  if (count <= most) return absl::OkStatus();
  return Invalid(field, " has ", count, " entries; the limit is ", most);
}

absl::Status CheckText(const std::string& field, const std::string& text) {
  if (text.size() <= kMaxTextBytes && IsUtf8(text)) return absl::OkStatus();
  return Invalid(field, " must be UTF-8 text of at most ", kMaxTextBytes, " bytes");
}

std::string Word(const std::string& text) {
  return absl::AsciiStrToLower(absl::StripAsciiWhitespace(text));
}

absl::StatusOr<std::vector<glm::vec2>> ReadCorners(const v1::Room& room) {
  if (room.outline().empty()) {
    RETURN_IF_ERROR(CheckRange("room.width", room.width(), kShortest, kFarthest));
    RETURN_IF_ERROR(CheckRange("room.depth", room.depth(), kShortest, kFarthest));
    return std::vector<glm::vec2>{
        {0, 0}, {room.width(), 0}, {room.width(), room.depth()}, {0, room.depth()}};
  }
  RETURN_IF_ERROR(CheckCount("room.outline", room.outline_size(), kMaxCorners));
  std::vector<glm::vec2> corners;
  for (const v1::Corner& corner : room.outline()) {
    const std::string field = absl::StrCat("room.outline[", corners.size(), "]");
    RETURN_IF_ERROR(CheckRange(field + ".x", corner.x(), -kFarthest, kFarthest));
    RETURN_IF_ERROR(CheckRange(field + ".z", corner.z(), -kFarthest, kFarthest));
    corners.emplace_back(corner.x(), corner.z());
  }
  return corners;
}

absl::StatusOr<Wall*> WallOf(const v1::Opening& opening, const std::string& field, bool outlined,
                             FloorPlan& plan) {
  if (opening.has_edge()) {
    const auto wall = std::ranges::find(plan.walls, opening.edge(), &Wall::edge);
    if (wall != plan.walls.end()) return &*wall;
    return Invalid(field, ".edge is ", opening.edge(), ", and the room has no such wall");
  }
  if (outlined) return Invalid(field, " needs an edge, since the room has an outline");
  constexpr std::array kNames = {"north", "east", "south", "west"};
  const auto* name = std::ranges::find(kNames, Word(opening.wall()));
  if (name != kNames.end()) return &plan.walls[name - kNames.begin()];
  return Invalid(field, ".wall is ", Quoted(opening.wall()), "; use north, east, south or west");
}

absl::Status AddOpening(const v1::Opening& from, const std::string& field, bool door, Wall& wall,
                        double ceiling) {
  RETURN_IF_ERROR(CheckRange(field + ".width", from.width(), kShortest, wall.length + kSlack));
  RETURN_IF_ERROR(
      CheckRange(field + ".offset", from.offset(), -kSlack, wall.length - from.width() + kSlack));
  const double sill = door ? 0 : from.has_sill() ? from.sill() : kWindowSill;
  const double height = from.height() != 0 ? from.height() : door ? kDoorHeight : kWindowHeight;
  RETURN_IF_ERROR(CheckRange(field + ".sill", sill, 0, ceiling - kShortest));
  RETURN_IF_ERROR(CheckRange(field + ".height", height, kShortest, kTallestRoom));
  // An offset runs from the wall's low end, which may be its right-hand one.
  const double start =
      wall.along.x + wall.along.y > 0 ? from.offset() : wall.length - from.offset() - from.width();
  wall.openings.push_back({door, static_cast<float>(start),
                           static_cast<float>(start + from.width()), static_cast<float>(sill),
                           static_cast<float>(std::min(sill + height, ceiling))});
  return absl::OkStatus();
}

absl::StatusOr<Finish> ReadFinish(const v1::Finish& from, const std::string& field) {
  const Finish finish{Word(from.material()), ParseSrgb(Word(from.colour()))};
  if (finish.srgb || from.colour().empty()) return finish;
  return Invalid("place.look.", field, ".colour is ", Quoted(from.colour()),
                 "; write it like #8a5a36");
}

absl::Status CheckPlacement(const v1::Placement& placement, const std::string& field) {
  if (placement.id().empty()) return Invalid(field, " needs an id");
  RETURN_IF_ERROR(CheckText(field + ".id", placement.id()));
  RETURN_IF_ERROR(CheckText(field + ".category", placement.category()));
  RETURN_IF_ERROR(CheckText(field + ".support", placement.support()));
  const v1::Position& at = placement.position();
  for (const auto& [axis, value] : {std::pair("x", at.x()), {"y", at.y()}, {"z", at.z()}}) {
    RETURN_IF_ERROR(CheckRange(field + ".position." + axis, value, -kFarthest, kFarthest));
  }
  const v1::Size& size = placement.size();
  for (const auto& [side, value] :
       {std::pair("width", size.width()), {"height", size.height()}, {"depth", size.depth()}}) {
    RETURN_IF_ERROR(CheckRange(field + ".size." + side, value, 0, kFarthest));
  }
  return std::isfinite(placement.yaw()) ? absl::OkStatus() : Invalid(field, ".yaw is no number");
}

// Stretches a model to its placement's size, where that is given and differs.
glm::vec3 ScaleOf(const v1::Size& size, glm::vec3 own) {
  const glm::vec3 wanted(size.width(), size.height(), size.depth());
  glm::vec3 scale(1);
  for (int axis = 0; axis < 3; ++axis) {
    if (std::min({wanted[axis], own[axis], std::abs(wanted[axis] - own[axis])}) > kSlack) {
      scale[axis] = wanted[axis] / own[axis];
    }
  }
  return scale;
}

size_t BytesOf(const Mesh& mesh) {
  size_t bytes = 0;
  for (const MeshPart& part : mesh.parts) {
    bytes += part.material.texture.size() + part.indices.size() * sizeof(uint32_t) +
             part.positions.size() * (2 * sizeof(glm::vec3) + sizeof(glm::vec2));
  }
  return bytes;
}

absl::Status AddCredit(const v1::Model& model, std::set<Credit>& credits) {
  const v1::Credit& credit = model.credit();
  for (const std::string& text :
       {credit.title(), credit.author(), credit.licence(), credit.library()}) {
    RETURN_IF_ERROR(CheckText("the credit of model " + model.hash(), text));
  }
  if (!credit.title().empty() || !credit.author().empty()) {
    credits.insert({credit.title(), credit.author(), credit.licence(), credit.library()});
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<FloorPlan> ReadFloorPlan(const v1::Room& room) {
  ASSIGN_OR_RETURN(const std::vector<glm::vec2> corners, ReadCorners(room));
  RETURN_IF_ERROR(CheckRange("room.height", room.height(), kShortest, kTallestRoom));
  ASSIGN_OR_RETURN(FloorPlan plan, PlanAround(corners, static_cast<float>(room.height())));
  for (const bool door : {true, false}) {
    const auto& openings = door ? room.doors() : room.windows();
    const std::string list = door ? "room.doors" : "room.windows";
    RETURN_IF_ERROR(CheckCount(list, openings.size(), kMaxOpenings));
    for (int i = 0; i < openings.size(); ++i) {
      const std::string field = absl::StrCat(list, "[", i, "]");
      ASSIGN_OR_RETURN(Wall * wall, WallOf(openings[i], field, !room.outline().empty(), plan));
      RETURN_IF_ERROR(AddOpening(openings[i], field, door, *wall, room.height()));
    }
  }
  return plan;
}

absl::StatusOr<Look> ReadLook(const v1::Look& look) {
  Look read{.door = Word(look.door()), .window = Word(look.window()), .light = Word(look.light())};
  ASSIGN_OR_RETURN(read.floor, ReadFinish(look.floor(), "floor"));
  ASSIGN_OR_RETURN(read.walls, ReadFinish(look.walls(), "walls"));
  if (!look.dado().material().empty() || !look.dado().colour().empty()) {
    ASSIGN_OR_RETURN(read.dado, ReadFinish(look.dado(), "dado"));
  }
  return read;
}

absl::StatusOr<Mesh> LoadModel(const v1::Model& model, BlobStore& blobs) {
  const std::string name = "model " + Quoted(model.name());
  if (!IsContentHash(model.hash())) {
    return Invalid("the hash of ", name, " is ", Quoted(model.hash()),
                   "; it must be 32 hex digits");
  }
  const absl::StatusOr<std::string> bytes = blobs.Get(model.hash());
  if (!bytes.ok()) {
    return absl::Status(bytes.status().code(), absl::StrCat(name, ": ", bytes.status().message()));
  }
  absl::StatusOr<Mesh> mesh = ReadGlb(*bytes);
  if (mesh.ok() && !mesh->parts.empty()) return mesh;
  return Invalid("the hash of ", name, " names a blob that is no model");
}

absl::StatusOr<Furnishing> ReadFurnishing(const v1::Scene& scene, BlobStore& blobs) {
  RETURN_IF_ERROR(CheckCount("placements", scene.placements_size(), kMaxPlacements));
  RETURN_IF_ERROR(CheckCount("models", scene.models_size(), kMaxPlacements));
  std::map<std::string, const v1::Model*> models;
  for (const v1::Model& model : scene.models()) models.emplace(model.hash(), &model);
  std::set<std::string> ids;
  for (const v1::Placement& placement : scene.placements()) {
    const std::string field = absl::StrCat("placements[", ids.size(), "]");
    RETURN_IF_ERROR(CheckPlacement(placement, field));
    if (!ids.insert(placement.id()).second) {
      return Invalid(field, ".id ", Quoted(placement.id()), " is used twice; give each its own");
    }
    if (!models.contains(placement.model())) {
      return Invalid(field, ".model ", Quoted(placement.model()), " is not among the models");
    }
  }

  Furnishing furnishing;
  Stage& stage = furnishing.stage;
  std::map<std::string, int> loaded;
  std::vector<glm::vec3> sizes;
  size_t bytes = 0;
  for (const v1::Placement& placement : scene.placements()) {
    const v1::Model& model = *models[placement.model()];
    const auto [entry, first] = loaded.try_emplace(model.hash(), stage.meshes.size());
    if (first) {
      ASSIGN_OR_RETURN(stage.meshes.emplace_back(), LoadModel(model, blobs));
      RETURN_IF_ERROR(AddCredit(model, furnishing.credits));
      sizes.push_back(BoundsOf(stage.meshes.back()).size());
      bytes += BytesOf(stage.meshes.back());
      if (bytes > kMaxModelBytes) {
        return Invalid("the models are over ", kMaxModelBytes >> 20, " MiB together; use fewer");
      }
    }
    const v1::Position& at = placement.position();
    stage.pieces.push_back({.id = placement.id(),
                            .category = placement.category(),
                            .support = placement.support().empty() ? "floor" : placement.support(),
                            .has_front = placement.has_front(),
                            .placeholder = model.placeholder(),
                            .mesh = entry->second,
                            .position = glm::vec3(at.x(), at.y(), at.z()),
                            .yaw = static_cast<float>(std::fmod(placement.yaw(), 360)),
                            .scale = ScaleOf(placement.size(), sizes[entry->second])});
  }
  return furnishing;
}

}  // namespace diorama::renderer
