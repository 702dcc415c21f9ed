#include <algorithm>

#include "common/mesh/decimation/decimation.h"
#include "common/status.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "services/renderer/engine/engine.h"

namespace diorama::renderer {
namespace {

// Metres.
constexpr float kFirstError = 0.001F;
constexpr float kClusteringError = 0.008F;  // Collapsing edges has done what it can by here.
constexpr float kLastError = 0.3F;
constexpr float kErrorGrowth = 1.5F;
constexpr float kAreaKept = 0.5F;  // With less, a chair has lost its legs.
constexpr int kBoxTriangles = 12;

// One of the things' meshes, on its way down.
class Reduction {
 public:
  Reduction(Mesh& mesh, int uses)
      : mesh_(&mesh), uses_(uses), bounds_(BoundsOf(mesh)), welded_(mesh) {
    for (MeshPart& part : welded_.parts) Weld(part);
    std::erase_if(welded_.parts, [](const MeshPart& part) { return part.indices.empty(); });
    for (const MeshPart& part : welded_.parts) areas_.push_back(SurfaceArea(part));
  }

  int64_t drawn() const { return uses_ * Triangles(*mesh_); }
  int64_t least_drawn() const {
    return uses_ * std::min<int64_t>(Triangles(*mesh_), kBoxTriangles);
  }

  void Simplify(float error) {
    if (areas_.empty()) return;
    const float main_area = std::ranges::max(areas_);
    for (size_t i = 0; i < areas_.size(); ++i) {
      MeshPart& part = welded_.parts[i];
      // A part with no more area than a cube of the error is a knob or a screw.
      if (areas_[i] < std::min(6 * error * error, main_area)) part.indices.clear();
      if (part.indices.empty()) continue;
      Decimate(Decimation::kCollapseEdges, error, kAreaKept * areas_[i], part);
      if (error >= kClusteringError)
        Decimate(Decimation::kClusterVertices, error / 2, kAreaKept * areas_[i], part);
    }
    if (Triangles(welded_) >= Triangles(*mesh_)) return;
    Mesh simpler = welded_;
    std::erase_if(simpler.parts, [](const MeshPart& part) { return part.indices.empty(); });
    FillBounds(simpler);
    for (MeshPart& part : simpler.parts) MakeCreasedNormals(part);
    if (Triangles(simpler) > 0) *mesh_ = std::move(simpler);
  }

  void BecomeBox() {
    if (drawn() == least_drawn()) return;
    const MeshPart main = std::ranges::max(mesh_->parts, {}, SurfaceArea);
    Material material = main.material;
    if (!main.colours.empty()) material.colour *= glm::vec4(main.colours.front(), 1);
    *mesh_ = BoxMesh(bounds_, material);
  }

 private:
  // So that it still stands on its support, and holds what stands on it.
  void FillBounds(Mesh& mesh) const {
    const Bounds now = BoundsOf(mesh);
    const glm::vec3 scale = bounds_.size() / glm::max(now.size(), glm::vec3(1e-6F));
    for (MeshPart& part : mesh.parts) {
      for (glm::vec3& position : part.positions)
        position = bounds_.low + (position - now.low) * scale;
    }
  }

  Mesh* mesh_;
  int uses_;
  Bounds bounds_;
  Mesh welded_;
  std::vector<float> areas_;  // Of its parts, at first.
};

}  // namespace

int64_t Triangles(const Mesh& mesh) {
  int64_t corners = 0;
  for (const MeshPart& part : mesh.parts) corners += part.indices.size();
  return corners / 3;
}

absl::Status FitTriangleBudget(int budget, int64_t building, PieceSet& things) {
  int64_t drawn = building;
  int64_t least = drawn;
  std::vector<int> uses(things.meshes.size());
  for (const Piece& piece : things.pieces) ++uses[piece.mesh];
  std::vector<Reduction> reductions;
  for (size_t i = 0; i < uses.size(); ++i) {
    const Reduction& reduction = reductions.emplace_back(things.meshes[i], uses[i]);
    drawn += reduction.drawn();
    least += reduction.least_drawn();
  }
  if (least > budget) {
    return Invalid("a budget of ", budget,
                   " triangles is too small for this scene; allow at least ", least);
  }

  const auto reduce_all = [&](const auto& reduce) {
    std::ranges::stable_sort(reductions, std::greater(), &Reduction::drawn);
    for (Reduction& reduction : reductions) {
      if (drawn <= budget) return;
      drawn -= reduction.drawn();
      reduce(reduction);
      drawn += reduction.drawn();
    }
  };
  float error = kFirstError;
  while (error < kLastError && drawn > budget) {
    reduce_all([&](Reduction& reduction) { reduction.Simplify(error); });
    error *= kErrorGrowth;
  }
  reduce_all([](Reduction& reduction) { reduction.BecomeBox(); });
  return absl::OkStatus();
}

}  // namespace diorama::renderer
