#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <vector>

#include "common/facts/relation_words.h"
#include "common/mesh/glb.h"
#include "common/space/lie.h"
#include "common/space/room_message.h"
#include "common/utf8.h"
#include "glm/common.hpp"
#include "platform/blobs/content_hash.h"
#include "services/renderer/shell/flues.h"
#include "services/renderer/site.h"

namespace diorama::renderer {
namespace {

constexpr int kMaxPlacements = 100'000;
constexpr size_t kMaxModelBytes = size_t{200} << 20;  // All together, so that the GLB is one blob.
constexpr double kSlack = 0.002;  // Metres. Layouts are rounded to the millimetre.

constexpr float kSignatureProminence = 2.5F;  // Added for the first thing of a place.
constexpr float kSignatureRanks = 3;          // The rank at which that has halved.
constexpr int kAudience = 5;                  // So many facing one thing make it the room's focus.
constexpr float kFocusProminence = 4;

// Stretches a model to its placement's size, where that is given and differs.
glm::vec3 ScaleOf(glm::vec3 wanted, glm::vec3 own) {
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
  std::map<std::string_view, std::vector<std::string_view>> audiences;
  for (const v1::Relation& relation : scene.kept()) {
    if (relation.label() != NameOf(facts::Label::kFaces)) continue;
    audiences[relation.object()].emplace_back(relation.subject());
  }
  std::set<std::string_view> members;
  for (const auto& [focus, audience] : audiences) {
    if (std::ssize(audience) >= kAudience) members.insert(audience.begin(), audience.end());
  }
  for (Piece& piece : pieces) {
    piece.in_audience = members.contains(piece.id);
    if (const auto rank = ranks.find(piece.category); rank != ranks.end()) {
      piece.prominence += kSignatureProminence / (1 + rank->second / kSignatureRanks);
    }
    if (std::ssize(audiences[piece.id]) >= kAudience) piece.prominence += kFocusProminence;
  }
}

// The box of the corners by which it would hang.
Bounds TopOf(const Mesh& mesh, float highest) {
  Bounds top;
  for (const MeshPart& part : mesh.parts) {
    for (const glm::vec3& at : part.positions) {
      if (at.y >= highest - Metres(kTouch)) top.Add(at);
    }
  }
  return top;
}

size_t BytesOf(const Mesh& mesh) {
  size_t bytes = 0;
  for (const MeshPart& part : mesh.parts) {
    bytes += part.material.texture.size() + part.indices.size() * sizeof(uint32_t) +
             part.positions.size() * (2 * sizeof(glm::vec3) + sizeof(glm::vec2));
  }
  return bytes;
}

// A model as it stands or lies.
struct Posed {
  const v1::Model* model;
  Lie lie;
};

glm::vec3 Tipped(glm::vec3 v, Lie lie) {
  for (int i = 0; i < lie.pitch; ++i) v = {v.x, -v.z, v.y};
  for (int i = 0; i < lie.roll; ++i) v = {-v.y, v.x, v.z};
  return v;
}

// Its origin is the centre of its base again, so all else can take it for an upright one.
void LayDown(Lie lie, Mesh& mesh) {
  mesh.joints.clear();
  for (MeshPart& part : mesh.parts) {
    for (glm::vec3& at : part.positions) at = Tipped(at, lie);
    for (glm::vec3& normal : part.normals) normal = Tipped(normal, lie);
  }
  const Bounds box = BoundsOf(mesh);
  for (MeshPart& part : mesh.parts) {
    for (glm::vec3& at : part.positions) at -= glm::vec3(box.centre().x, box.low.y, box.centre().z);
  }
}

// Its scale is still the size that it is to have.
absl::StatusOr<Piece> ReadPiece(const v1::Placement& placement, const std::string& field,
                                const Site& site) {
  const std::string& name = placement.prop().name();
  const std::string& id = name.empty() ? placement.id() : name;
  if (id.empty()) return Invalid(field, " needs an id");
  RETURN_IF_ERROR(CheckText(field + ".id", id));
  RETURN_IF_ERROR(CheckText(field + ".category", placement.category()));
  RETURN_IF_ERROR(CheckText(field + ".support", placement.support()));
  RETURN_IF_ERROR(CheckLyingBody(field, placement));
  const v1::Position& at = placement.position();
  const v1::Size& size = placement.size();
  if (!site.is_room() && !site.by_id.contains(placement.space())) {
    return Invalid(field, " is in ", Quoted(placement.space()), ", which is no space");
  }
  return Piece{.kind = Kind::kObject,
               .space = site.is_room() ? site.spaces.data() : site.by_id.at(placement.space()),
               .id = id,
               .category = placement.category(),
               .support = placement.support().empty() ? "floor" : placement.support(),
               .has_front = placement.has_front(),
               .prop = !name.empty(),
               .portable = placement.prop().portable(),
               .wild = placement.wild(),
               .soft = placement.soft(),
               .position = glm::vec3(at.x(), at.y(), at.z()),
               .yaw = static_cast<float>(std::fmod(placement.yaw(), 360)),
               .scale = glm::abs(
                   Tipped(glm::vec3(size.width(), size.height(), size.depth()), LieOf(placement)))};
}

v1::Placement PlacementOf(const v1::StoryThing& character) {
  v1::Placement placement;
  placement.set_id(character.name());
  placement.set_category(character.category());
  placement.set_model(character.model());
  placement.set_space(character.location());
  placement.set_yaw(character.pose().yaw());
  *placement.mutable_position() = character.pose().position();
  *placement.mutable_size() = character.size();
  return placement;
}

// Makes the site's pieces, and returns the model of each mesh that they name.
absl::StatusOr<std::vector<Posed>> ReadPieces(Site& site) {
  const v1::Scene& scene = site.scene;
  const auto& characters = scene.cast().characters();
  RETURN_IF_ERROR(
      CheckCount("placements", scene.placements_size() + characters.size(), kMaxPlacements));
  RETURN_IF_ERROR(CheckCount("models", scene.models_size(), kMaxPlacements));
  std::map<std::string, const v1::Model*> models;
  for (const v1::Model& model : scene.models()) models.emplace(model.hash(), &model);
  std::vector<Posed> used;
  std::map<std::pair<std::string, Lie>, int> meshes;
  std::set<std::string> ids;
  std::map<std::string, std::string> props;  // Their names, by their placements' ids.
  const auto add = [&](const v1::Placement& placement, const std::string& field) -> absl::Status {
    ASSIGN_OR_RETURN(Piece piece, ReadPiece(placement, field, site));
    if (!ids.insert(piece.id).second) {
      return Invalid(field, ".id ", Quoted(piece.id), " is used twice; give each its own");
    }
    const v1::Model* model = models[placement.model()];
    if (model == nullptr) {
      return Invalid(field, ".model ", Quoted(placement.model()), " is not among the models");
    }
    const Lie lie = LieOf(placement);
    const auto [mesh, is_new] = meshes.try_emplace({model->hash(), lie}, used.size());
    if (is_new) used.push_back({model, lie});
    if (piece.prop) props[placement.id()] = piece.id;
    piece.mesh = mesh->second;
    piece.placeholder = model->placeholder();
    // A game's own art would stand upright in its place.
    if (lie.is_upright()) piece.prefab = model->prefab();
    site.things.pieces.push_back(std::move(piece));
    return absl::OkStatus();
  };
  for (int i = 0; i < scene.placements_size(); ++i) {
    RETURN_IF_ERROR(add(scene.placements(i), absl::StrCat("placements[", i, "]")));
  }
  for (int i = 0; i < characters.size(); ++i) {
    if (!characters[i].has_pose()) continue;
    RETURN_IF_ERROR(add(PlacementOf(characters[i]), absl::StrCat("cast.characters[", i, "]")));
    site.things.pieces.back().kind = Kind::kCharacter;
  }
  for (Piece& piece : site.things.pieces) {
    if (props.contains(piece.support)) piece.support = props[piece.support];
  }
  return used;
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

absl::Status AddCredit(const v1::Model& model, Site& site) {
  const v1::Credit& credit = model.credit();
  const std::array texts = {credit.title(), credit.author(), credit.licence(), credit.library()};
  for (const std::string& text : texts) {
    RETURN_IF_ERROR(CheckText("the credit of model " + model.hash(), text));
  }
  if (!credit.title().empty() || !credit.author().empty()) site.credits.insert(texts);
  return absl::OkStatus();
}

absl::Status LoadThings(BlobStore& blobs, Site& site) {
  ASSIGN_OR_RETURN(const std::vector<Posed> models, ReadPieces(site));
  std::vector<Bounds> boxes;
  size_t bytes = 0;
  for (const auto& [model, lie] : models) {
    Mesh& mesh = site.things.meshes.emplace_back();
    ASSIGN_OR_RETURN(mesh, LoadModel(*model, blobs));
    if (!lie.is_upright()) LayDown(lie, mesh);
    boxes.push_back(BoundsOf(mesh));
    bytes += BytesOf(mesh);
    if (bytes > kMaxModelBytes) {
      return Invalid("the models are over ", kMaxModelBytes >> 20, " MiB together; use fewer");
    }
    RETURN_IF_ERROR(AddCredit(*model, site));
  }
  for (Piece& piece : site.things.pieces) {
    piece.scale = ScaleOf(piece.scale, boxes[piece.mesh].size());
    if (piece.space == nullptr) continue;
    Space& space = site.spaces[piece.space - site.spaces.data()];
    Bounds whole;
    for (const glm::vec3& at : CornersInSite(piece, boxes[piece.mesh]))
      whole.Add(at - space.origin);
    if (whole.high.y > Metres(kHeadHeight)) space.tall.push_back(whole);
    FindFlues(piece, site.things.meshes[piece.mesh], boxes[piece.mesh].high.y, space);
    if (piece.support != "ceiling") continue;
    Bounds& top = space.hung.emplace_back();
    const Bounds own = TopOf(site.things.meshes[piece.mesh], boxes[piece.mesh].high.y);
    for (const glm::vec3& at : CornersInSite(piece, own)) top.Add(at - space.origin);
  }
  SetProminence(site.scene, site.things.pieces);
  return absl::OkStatus();
}

}  // namespace diorama::renderer
