#include "services/renderer/furnishing_reader.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <vector>

#include "common/mesh/glb.h"
#include "common/status_macros.h"
#include "platform/blobs/content_hash.h"
#include "services/renderer/field_checks.h"

namespace diorama::renderer {
namespace {

constexpr int kMaxPlacements = 20'000;
constexpr size_t kMaxModelBytes = size_t{200} << 20;  // All together, so that the GLB is one blob.

constexpr float kSignatureProminence = 2.5F;  // Added for the first thing of a place.
constexpr float kSignatureRanks = 3;          // The rank at which that has halved.
constexpr int kAudience = 5;                  // So many facing one thing make it the room's focus.
constexpr float kFocusProminence = 4;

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

// A place is known by the things that are listed first for it, and by what many others face.
void SetProminence(const v1::Scene& scene, std::vector<Piece>& pieces) {
  std::map<std::string_view, int> ranks;
  for (const v1::Provenance& thing : scene.things()) ranks.emplace(thing.category(), ranks.size());
  std::map<std::string_view, int> audiences;
  for (const v1::Relation& relation : scene.kept()) {
    if (relation.label() == "faces") ++audiences[relation.object()];
  }
  std::set<std::string_view> members;
  for (const v1::Relation& relation : scene.kept()) {
    if (relation.label() == "faces" && audiences[relation.object()] >= kAudience) {
      members.insert(relation.subject());
    }
  }
  for (Piece& piece : pieces) {
    piece.in_audience = members.contains(piece.id);
    if (const auto rank = ranks.find(piece.category); rank != ranks.end()) {
      piece.prominence += kSignatureProminence / (1 + rank->second / kSignatureRanks);
    }
    if (audiences[piece.id] >= kAudience) piece.prominence += kFocusProminence;
  }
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
                            .prefab = model.prefab(),
                            .mesh = entry->second,
                            .position = glm::vec3(at.x(), at.y(), at.z()),
                            .yaw = static_cast<float>(std::fmod(placement.yaw(), 360)),
                            .scale = ScaleOf(placement.size(), sizes[entry->second])});
  }
  SetProminence(scene, stage.pieces);
  return furnishing;
}

}  // namespace diorama::renderer
