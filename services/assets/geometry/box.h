#pragma once

#include <limits>

#include "common/mesh/mesh.h"
#include "glm/mat3x3.hpp"
#include "glm/vec3.hpp"

namespace diorama::assets {

struct Box {
  glm::vec3 low{std::numeric_limits<float>::max()};
  glm::vec3 high{std::numeric_limits<float>::lowest()};

  glm::vec3 size() const { return high - low; }
};

// Around the corners of the triangles. `mesh` must have one.
Box BoxAround(const Mesh& mesh);
Box BoxAround(const MeshPart& part, Box box = {});  // Grows `box`.

int CountTriangles(const Mesh& mesh);

// The next two move positions alone, so they come before normals are made.

// `matrix` may mirror: triangles keep their outer side.
void Transform(const glm::mat3& matrix, Mesh& mesh);

// Scales each axis to `size` and puts the origin at the centre of the base. A flat axis stays flat.
void FitToSize(glm::vec3 size, Mesh& mesh);

// A right-handed turn about +X, +Y or +Z (0, 1 or 2).
glm::mat3 TurnAbout(int axis, float degrees);

}  // namespace diorama::assets
