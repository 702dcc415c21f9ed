#pragma once

#include "absl/status/statusor.h"
#include "common/mesh/mesh.h"
#include "glm/vec3.hpp"

namespace diorama::assets {

// The triangles that a thing of this size deserves: some 400 for a cup, 4,000 for a sofa.
int TriangleBudget(glm::vec3 size);

// Makes an imported mesh ready to use: welded, simplified to about `budget` triangles, exactly of
// `size` with its origin at the centre of its base, and with normals that are smooth on curves and
// sharp at creases. A shape that cannot lose so many triangles without harm, such as foliage, keeps
// up to four times the budget. INVALID_ARGUMENT if no triangle has any area.
absl::StatusOr<Mesh> FinishMesh(Mesh mesh, glm::vec3 size, int budget);

}  // namespace diorama::assets
