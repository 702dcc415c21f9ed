#pragma once

#include <array>
#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "common/mesh/mesh.h"
#include "common/space/geometry.h"
#include "glm/mat3x3.hpp"

namespace diorama::renderer {

struct Space;

enum class Kind {
  kObject,
  kFloor,
  kWall,
  kCeiling,
  kDoor,
  kWindow,
  kCharacter,
  kStairs,
  kRoof,
  kWater,
  kTerrain
};

// As the GLB has it.
inline const char* NameOf(Kind kind) {
  constexpr std::array kNames = {"object",    "floor",  "wall", "ceiling", "door",   "window",
                                 "character", "stairs", "roof", "water",   "terrain"};
  return kNames[static_cast<size_t>(kind)];
}

constexpr float Metres(Mm length) { return static_cast<float>(ToMetres(length)); }

// A mesh in its place: scaled, then turned about +Y, then moved.
struct Piece {
  Kind kind = Kind::kObject;
  const Space* space = nullptr;
  std::string id;        // The GLB numbers those that have none.
  std::string category;  // Empty for the name of its kind.
  std::string support;   // Objects: "floor", "wall", "ceiling", or the id of what it rests on.
  bool has_front = false;
  bool placeholder = false;
  bool prop = false;      // A story needs it.
  bool portable = false;  // A prop that can be carried off.
  bool wild = false;      // A tree or rock.
  bool soft = false;      // A walker goes through it.
  std::string prefab;
  float prominence = 1;      // How much a picture should care to show its kind. At least 1.
  bool in_audience = false;  // With many others, it faces one focus.
  int mesh = 0;              // In its set.
  glm::vec3 position{0.0F};
  float yaw = 0;  // Degrees.
  glm::vec3 scale{1.0F};
};

// Pieces, and the meshes that they share: a site's things, or its building.
struct PieceSet {
  std::vector<Mesh> meshes;
  std::vector<Piece> pieces;

  void Add(Piece piece, Mesh mesh);

  // Adds its triangles to the set's one piece of that kind, which keeps each material once.
  void Merge(const Piece& piece, Mesh mesh);
};

// Takes a building's pieces one at a time. Each mesh holds its own copies of its textures, so those
// of a large building must not all be kept.
using PieceSink = std::function<void(Piece, Mesh)>;

struct Bounds {
  glm::vec3 low{std::numeric_limits<float>::max()};
  glm::vec3 high{std::numeric_limits<float>::lowest()};

  static Bounds Between(glm::vec3 corner, glm::vec3 opposite);
  static Bounds Over(const Rect& floor, float bottom = 0, float top = 0);

  void Add(glm::vec3 point);
  Bounds Moved(glm::vec3 by) const { return {low + by, high + by}; }
  glm::vec3 centre() const { return (low + high) / 2.0F; }
  glm::vec3 size() const { return high - low; }
};

// Of no size, at the origin, for an empty mesh.
Bounds BoundsOf(const Mesh& mesh);

// Twelve triangles.
Mesh BoxMesh(const Bounds& bounds, const Material& material);

// The piece's turn alone. Its last column is the way that the piece faces.
glm::mat3 Turn(const Piece& piece);

// Where a point of the piece's mesh is in the site.
glm::vec3 InSite(const Piece& piece, glm::vec3 point);

// The corners of the mesh's `bounds`, in the site.
std::array<glm::vec3, 8> CornersInSite(const Piece& piece, const Bounds& bounds);

}  // namespace diorama::renderer
