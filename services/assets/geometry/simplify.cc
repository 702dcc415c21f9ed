#include "services/assets/geometry/simplify.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <vector>

#include "common/mesh/decimation/decimation.h"
#include "common/status.h"
#include "services/assets/geometry/box.h"

namespace diorama::assets {
namespace {

// Attempts with a growing error, until the mesh is within so many budgets.
struct Pass {
  Decimation method;
  float first_error;  // Shares of the model's longest side.
  float last_error;
  // The share of each part's area that must be left. The error alone does not see a leaf shrink or
  // the rim of a glass fray.
  float area_kept;
  int budgets;
};

constexpr std::array kPasses = {
    Pass{Decimation::kCollapseEdges, 0.0001F, 0.0004F, 0.99F, 0},
    Pass{Decimation::kCollapseEdges, 0.0006F, 0.008F, 0.96F, 1},
    Pass{Decimation::kCollapseEdges, 0.0006F, 0.008F, 0.85F, 2},
    Pass{Decimation::kCollapseEdges, 0.0006F, 0.008F, 0.65F, 4},
    Pass{Decimation::kClusterVertices, 0.002F, 0.03F, 0.0F, 4},
};
constexpr float kErrorGrowth = 1.6F;
// A part may always lose this share of the whole model's area: its screws, say.
constexpr float kNegligibleArea = 0.004F;

void DropEmptyParts(Mesh& mesh) {
  std::erase_if(mesh.parts, [](const MeshPart& part) { return part.indices.empty(); });
}

void Simplify(int budget, Mesh& mesh) {
  const float longest = Longest(BoxAround(mesh).size());
  std::vector<float> areas;
  for (const MeshPart& part : mesh.parts) areas.push_back(SurfaceArea(part));
  const float negligible = kNegligibleArea * std::accumulate(areas.begin(), areas.end(), 0.0F);
  for (const Pass& pass : kPasses) {
    float error = pass.first_error;
    while (error <= pass.last_error && CountTriangles(mesh) > pass.budgets * budget) {
      for (size_t i = 0; i < areas.size(); ++i) {
        Decimate(pass.method, error * longest, areas[i] * pass.area_kept - negligible,
                 mesh.parts[i]);
      }
      error *= kErrorGrowth;
    }
  }
}

}  // namespace

int TriangleBudget(glm::vec3 size) {
  // With these, a room of a hundred things draws under 200,000 triangles.
  constexpr float kPerMetre = 1400;
  constexpr int kLeast = 400;
  constexpr int kMost = 8000;
  const float area = 2 * (size.x * size.y + size.y * size.z + size.z * size.x);
  return std::clamp(static_cast<int>(kPerMetre * std::sqrt(area)), kLeast, kMost);
}

absl::StatusOr<Mesh> FinishMesh(Mesh mesh, glm::vec3 size, int budget) {
  FitToSize(size, mesh);
  for (MeshPart& part : mesh.parts) Weld(part);
  DropEmptyParts(mesh);
  Simplify(budget, mesh);
  // Simplifying may have taken a little off any side.
  FitToSize(size, mesh);
  for (MeshPart& part : mesh.parts) MakeCreasedNormals(part);
  DropEmptyParts(mesh);
  if (mesh.parts.empty()) return Invalid("none of its triangles has any area");
  return mesh;
}

}  // namespace diorama::assets
