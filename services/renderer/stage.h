#pragma once

#include <array>
#include <limits>
#include <string>
#include <vector>

#include "common/mesh/mesh.h"
#include "glm/mat3x3.hpp"

namespace diorama::renderer {

enum class Kind { kObject, kFloor, kWall, kCeiling, kDoor, kWindow };

// A mesh in its place: scaled, then turned about +Y, then moved.
struct Piece {
  Kind kind = Kind::kObject;
  std::string id;
  std::string category;
  std::string support;  // Objects: "floor", "wall", "ceiling", or the id of what it rests on.
  bool has_front = false;
  bool placeholder = false;
  std::string prefab;
  float prominence = 1;      // How much a picture should care to show its kind. At least 1.
  bool in_audience = false;  // With many others, it faces one focus.
  int mesh = 0;              // In its stage.
  glm::vec3 position{0.0F};
  float yaw = 0;  // Degrees.
  glm::vec3 scale{1.0F};
};

// Pieces, and the meshes that they share: a room's furniture, or its shell.
struct Stage {
  std::vector<Mesh> meshes;
  std::vector<Piece> pieces;
};

struct Bounds {
  glm::vec3 low{std::numeric_limits<float>::max()};
  glm::vec3 high{std::numeric_limits<float>::lowest()};

  void Add(glm::vec3 point);
  glm::vec3 size() const { return high - low; }
};

// Of no size, at the origin, for an empty mesh.
Bounds BoundsOf(const Mesh& mesh);

// The piece's turn alone. Its last column is the way that the piece faces.
glm::mat3 Turn(const Piece& piece);

// Where a point of the piece's mesh is in the room.
glm::vec3 InRoom(const Piece& piece, glm::vec3 point);

// The corners of the mesh's `bounds`, in the room.
std::array<glm::vec3, 8> CornersInRoom(const Piece& piece, const Bounds& bounds);

}  // namespace diorama::renderer
