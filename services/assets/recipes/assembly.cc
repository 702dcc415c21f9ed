#include "services/assets/recipes/assembly.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/mesh/colour.h"
#include "common/mesh/textures.h"
#include "common/random.h"
#include "common/recent_cache.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "glm/mat3x3.hpp"
#include "glm/matrix.hpp"
#include "services/assets/finish/stuffs.h"
#include "services/assets/geometry/box.h"
#include "services/assets/recipes/cutouts.h"
#include "services/assets/recipes/joints.h"
#include "services/assets/recipes/piece.h"

namespace diorama::assets {
namespace {

// Metres between layers: enough for a depth buffer across a room, and too little to see.
constexpr float kLayerStep = 0.0003F;
constexpr int kMaxLayer = 12;
// Metres. Faces nearer than this are in one plane.
constexpr float kSamePlane = 0.0001F;
// Tilted pieces that touch are drawn close together, so older groups need not be searched.
constexpr size_t kRecentGroups = 16;

bool IsSquareToTheAxes(const glm::mat3& turn) {
  const auto leans = [&](int axis) { return Longest(glm::abs(turn[axis])) < 0.99999F; };
  return !leans(0) && !leans(1) && !leans(2);
}

// Keeps faces out of each other's plane, where a renderer could not tell which is in front: a side
// of a piece's box that overlaps the same side of an earlier one is lifted a hair above it.
class Layering {
 public:
  // The piece's vertices in the model's frame. `piece` must outlive this.
  std::vector<glm::vec3> Place(const Piece& piece);

 private:
  // A piece's box, along its group's axes.
  struct Bounds {
    const Piece* piece;
    std::array<glm::vec3, 2> side;      // Low and high.
    std::array<glm::ivec3, 2> layer{};  // How far each side is lifted.
  };

  // Boxes whose sides are parallel.
  struct Group {
    glm::mat3 axes{1.0F};
    std::vector<Bounds> boxes;
  };

  Group& GroupFor(const glm::mat3& turn);
  static int ChooseLayer(const Bounds& box, int end, int axis,
                         const std::vector<const Bounds*>& touching);

  std::vector<Group> groups_ = std::vector<Group>(1);  // The upright one first.
};

Layering::Group& Layering::GroupFor(const glm::mat3& turn) {
  if (IsSquareToTheAxes(turn)) return groups_.front();
  for (size_t i = groups_.size() - 1; i > 0 && i + kRecentGroups >= groups_.size(); --i) {
    if (IsSquareToTheAxes(glm::transpose(groups_[i].axes) * turn)) return groups_[i];
  }
  return groups_.emplace_back(Group{turn});
}

// The lowest layer for one side of `box` that covers other materials, and that no overlapping face
// of its own material has. `touching` are the earlier boxes that it meets.
int Layering::ChooseLayer(const Bounds& box, int end, int axis,
                          const std::vector<const Bounds*>& touching) {
  int layer = 0;
  unsigned taken = 0;
  for (const Bounds* other : touching) {
    const glm::vec3 overlap =
        glm::min(box.side[1], other->side[1]) - glm::max(box.side[0], other->side[0]);
    if (std::abs(box.side[end][axis] - other->side[end][axis]) > kSamePlane ||
        std::min(overlap[(axis + 1) % 3], overlap[(axis + 2) % 3]) < kSamePlane) {
      continue;
    }
    const Piece& piece = *box.piece;
    if (piece.paint != other->piece->paint || piece.image != other->piece->image) {
      layer = std::max(layer, other->layer[end][axis] + 1);
    } else if (!piece.paint.texture.empty()) {
      taken |= 1U << other->layer[end][axis];
    }
  }
  while ((taken >> layer & 1U) != 0) ++layer;
  return std::min(layer, kMaxLayer);
}

std::vector<glm::vec3> Layering::Place(const Piece& piece) {
  std::vector<glm::vec3> positions = piece.shape.positions;
  for (glm::vec3& position : positions) position = piece.transform * glm::vec4(position, 1);
  if (piece.size == glm::vec3(0.0F)) return positions;

  const glm::mat3 turn(piece.transform);
  Group& group = GroupFor(turn);
  const glm::vec3 centre = glm::vec3(piece.transform[3]) * group.axes;
  const glm::vec3 size = glm::max(glm::abs(turn * piece.size * group.axes), kSamePlane / 100);
  Bounds box{&piece, {centre - size / 2.0F, centre + size / 2.0F}};
  std::vector<const Bounds*> touching;
  for (const Bounds& other : group.boxes) {
    const glm::vec3 gap = glm::max(box.side[0] - other.side[1], other.side[0] - box.side[1]);
    if (Longest(gap) < kSamePlane) touching.push_back(&other);
  }
  for (int axis = 0; axis < 3; ++axis) {
    for (int end = 0; end < 2; ++end) box.layer[end][axis] = ChooseLayer(box, end, axis, touching);
  }
  // On the floor.
  if (&group == &groups_.front() && box.side[0].y < kSamePlane) box.layer[0].y = 0;
  for (glm::vec3& position : positions) {
    const glm::vec3 t = glm::clamp((position * group.axes - box.side[0]) / size, 0.0F, 1.0F);
    const glm::vec3 lift = glm::mix(-glm::vec3(box.layer[0]), glm::vec3(box.layer[1]), t);
    position += group.axes * lift * kLayerStep;
  }
  group.boxes.push_back(box);
  return positions;
}

// Metres. What is thinner than this is rounding error, which must not be stretched to a size.
constexpr float kLeastExtent = 2e-5F;
constexpr glm::vec3 kGrey(kTextureGrey);

int LargestAxis(glm::vec3 v) { return v.x >= v.y && v.x >= v.z ? 0 : v.y >= v.z ? 1 : 2; }

// A tiling texture, whose side is `metres`, is projected onto each triangle along the axis that it
// most nearly faces. A grain follows the piece; courses of brick and the like stay level and line
// up.
void Append(const Piece& piece, const std::vector<glm::vec3>& placed, float metres, Random& random,
            MeshPart& part) {
  const Shape& shape = piece.shape;
  const glm::mat3 turn(piece.transform);
  const bool mirrored = glm::determinant(turn) < 0;
  const bool tiles = !piece.image && !piece.paint.texture.empty();
  const bool has_grain = piece.paint.texture == "wood" || piece.paint.texture == "planks";
  glm::vec2 offset(0.0F);
  if (tiles && has_grain) offset = {random.Fraction(), random.Fraction()};
  const auto project = [&](glm::vec3 position, int axis) {
    int u = axis == 0 ? 2 : 0, v = axis == 1 ? 2 : 1;
    if (!has_grain) position = piece.transform * glm::vec4(position, 1);
    if (has_grain && piece.size[v] > piece.size[u]) std::swap(u, v);
    return offset + glm::vec2(position[u], -position[v]) / (metres * piece.paint.zoom);
  };
  constexpr uint32_t kNone = std::numeric_limits<uint32_t>::max();
  std::vector<uint32_t> copies(3 * placed.size(), kNone);
  for (size_t first = 0; first < shape.indices.size(); first += 3) {
    std::array<uint32_t, 3> corners{};
    std::copy_n(shape.indices.begin() + first, 3, corners.begin());
    const auto& p = shape.positions;
    const glm::vec3 facing =
        glm::cross(p[corners[1]] - p[corners[0]], p[corners[2]] - p[corners[0]]);
    if (facing == glm::vec3(0.0F)) continue;
    const int axis = tiles ? LargestAxis(glm::abs(has_grain ? facing : turn * facing)) : 0;
    if (mirrored) std::swap(corners[1], corners[2]);
    for (const uint32_t corner : corners) {
      uint32_t& copy = copies[3 * corner + axis];
      if (copy == kNone) {
        copy = part.positions.size();
        part.positions.push_back(placed[corner]);
        part.normals.push_back(turn * shape.normals[corner]);
        if (tiles) part.uvs.push_back(project(p[corner], axis));
        if (piece.image) {
          part.uvs.push_back(shape.uvs.empty() ? ImagePoint(piece, p[corner]) : shape.uvs[corner]);
        }
        if (!shape.colours.empty() || !part.colours.empty()) {
          part.colours.resize(part.positions.size(), glm::vec3(1.0F));
          if (!shape.colours.empty()) part.colours.back() = shape.colours[corner];
        }
      }
      part.indices.push_back(copy);
    }
  }
}

std::string_view KindOf(const Piece& piece) {
  const Paint& paint = piece.paint;
  if (!paint.cutout.empty()) return "leaf";
  if (piece.image) return paint.role.empty() ? "picture" : "stencil";
  if (!paint.texture.empty() && paint.kind.empty()) return paint.texture;
  if (paint.glow == 1) return "light";
  if (!paint.kind.empty()) return paint.kind;
  return paint.alpha < 1 ? "glass" : paint.metallic > 0 ? "metal" : "paint";
}

// A cut-out is the same on every plant, and is encoded once.
std::string PngOf(const Piece& piece) {
  const std::string name(piece.paint.cutout);
  if (name.empty() || piece.image != Cutout(name)) return EncodePng(*piece.image);
  static RecentCache<std::string> files(std::numeric_limits<size_t>::max());
  if (const auto file = files.Find(name)) return *file;
  return *files.Keep(name, std::make_shared<const std::string>(EncodePng(*piece.image)), 0);
}

Texture TextureOf(const Piece& piece) {
  const Paint& paint = piece.paint;
  glm::vec3 colour = SrgbToLinear(paint.srgb);
  Material material{
      .name = std::string(KindOf(piece)), .metallic = paint.metallic, .roughness = paint.roughness};
  if (!paint.role.empty()) material.name.append(":").append(paint.role);
  material.emission = colour * paint.glow;
  float metres = 1;
  if (piece.image) {
    material.texture = PngOf(piece);
    material.texture_has_alpha = HasAlpha(*piece.image);
  } else if (!paint.texture.empty()) {
    Texture texture = *MakeTexture(paint.texture, kGrey);
    material.texture = std::move(texture.material.texture);
    material.normal_map = std::move(texture.material.normal_map);
    material.surface_map = std::move(texture.material.surface_map);
    metres = texture.metres;
    colour = glm::min(colour / SrgbToLinear(kGrey).x, 1.0F);
  }
  material.colour = {colour, paint.alpha};
  return {std::move(material), metres};
}

// Makes a plant reach equally far to each side of its trunk, and nothing hang under its foot.
void CentreOnRoot(Mesh& mesh) {
  const auto [low, high] = BoxAround(mesh);
  for (MeshPart& part : mesh.parts) {
    for (glm::vec3& p : part.positions) {
      for (const int axis : {0, 2}) {
        const float reach = p[axis] < 0 ? -low[axis] : high[axis];
        p[axis] *= (high[axis] - low[axis]) / 2 / std::max(reach, kLeastExtent);
      }
      p.y = std::max(p.y, 0.0F);
    }
  }
}

// False if the mesh is flat or empty.
bool Fit(const std::vector<Piece>& pieces, glm::vec3 size, Mesh& mesh) {
  const auto [low, high] = BoxAround(mesh);
  const glm::vec3 extent = high - low;
  if (mesh.parts.empty() || std::min({extent.x, extent.y, extent.z}) < kLeastExtent) return false;
  for (MeshPart& part : mesh.parts) {
    for (glm::vec3& p : part.positions) p = ((p - low) / extent - glm::vec3(0.5F, 0, 0.5F)) * size;
    for (glm::vec3& normal : part.normals) normal = glm::normalize(normal * extent / size);
  }
  mesh.joints =
      FindJoints(pieces, size / extent, -(low / extent + glm::vec3(0.5F, 0, 0.5F)) * size);
  return true;
}

}  // namespace

std::optional<Mesh> Assemble(const std::vector<Piece>& pieces, glm::vec3 size) {
  Mesh mesh;
  std::vector<const Piece*> first_of_part;
  std::vector<float> metres_of_part;
  Layering layering;
  Random random(0);
  for (const Piece& piece : pieces) {
    if (piece.flap) continue;
    const auto alike = std::ranges::find_if(first_of_part, [&](const Piece* other) {
      return other->paint == piece.paint && other->image == piece.image;
    });
    const size_t part = alike - first_of_part.begin();
    if (part == mesh.parts.size()) {
      first_of_part.push_back(&piece);
      Texture texture = TextureOf(piece);
      mesh.parts.push_back({std::move(texture.material)});
      metres_of_part.push_back(texture.metres);
    }
    Append(piece, layering.Place(piece), metres_of_part[part], random, mesh.parts[part]);
  }
  std::erase_if(mesh.parts, [](const MeshPart& part) { return part.indices.empty(); });
  if (std::ranges::any_of(pieces, &Piece::is_rooted)) CentreOnRoot(mesh);
  if (!Fit(pieces, size, mesh)) return std::nullopt;
  return mesh;
}

}  // namespace diorama::assets
