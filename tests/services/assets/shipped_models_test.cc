// The tables in data/assets, against the installed libraries.

#include "common/random.h"
#include "services/assets/collection.h"
#include "services/assets/geometry/box.h"
#include "services/assets/geometry/simplify.h"
#include "services/assets/geometry/surfaces.h"
#include "services/assets/library/curation.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace diorama::assets {
namespace {

class ShippedModels : public testing::Test {
 protected:
  absl::StatusOr<Mesh> Build(const std::string& id) const {
    const std::optional<Collection::Entry> entry = collection_.Find(id);
    if (!entry) return absl::NotFoundError(id);
    return entry->library->Build(entry->index, {.size = entry->listing().size});
  }

  ScratchFolder home_;
  Collection collection_ = Collection::Open(home_.AsHome()).value();
  Curation curation_ = ReadCuration(home_.AsHome().folders.data / "assets").value();
};

// Where an upright line at (x, z) meets the mesh. It knows nothing of how surfaces are found.
std::vector<float> HeightsAt(const Mesh& mesh, float x, float z) {
  std::vector<float> heights;
  for (const MeshPart& part : mesh.parts) {
    const glm::vec3* points = part.positions.data();
    const uint32_t* end = part.indices.data() + part.indices.size();
    for (const uint32_t* corners = part.indices.data(); corners != end; corners += 3) {
      const glm::vec3& a = points[corners[0]];
      const glm::vec3& b = points[corners[1]];
      const glm::vec3& c = points[corners[2]];
      const double area = (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x);
      const double u = ((x - a.x) * (c.z - a.z) - (z - a.z) * (c.x - a.x)) / area;
      const double v = ((b.x - a.x) * (z - a.z) - (b.z - a.z) * (x - a.x)) / area;
      if (u >= 0 && v >= 0 && u + v <= 1)
        heights.push_back(a.y + u * (b.y - a.y) + v * (c.y - a.y));
    }
  }
  return heights;
}

TEST_F(ShippedModels, ExistForEveryAlias) {
  for (const auto& [id, alias] : curation_.aliases)
    EXPECT_TRUE(collection_.Find(id).has_value()) << id;
}

TEST_F(ShippedModels, BuildWithEveryCorrection) {
  for (const auto& [id, correction] : curation_.corrections) {
    EXPECT_TRUE(collection_.Find(id).has_value()) << id;
    if (correction.retouches.empty()) continue;
    EXPECT_THAT(Build(id), IsOk()) << id;
  }
}

TEST_F(ShippedModels, AreSimplifiedToTheirBudgets) {
  for (const char* id : {"scopia/beige_sofa", "blendswap-cc-by/fork", "scopia/office_chair"}) {
    EXPECT_LE(CountTriangles(Build(id).value()),
              2 * TriangleBudget(collection_.Find(id)->listing().size));
  }
}

TEST_F(ShippedModels, HoldAThingAnywhereOnASurfaceAndLeaveItsHeadroomFree) {
  constexpr float kTouch = 0.006F;
  constexpr float kGap = 0.02F;
  Random random(1);
  int points = 0;
  for (const char* name : {"desk", "computer desk", "dressing table", "tv stand", "shelf", "vanity",
                           "bed", "sofa", "bathtub", "round table", "barrel"}) {
    const std::vector<Match> matches = collection_.matcher().Search({name});
    const std::string& id = matches.at(0).listing->id;
    const Mesh mesh = Build(id).value();
    const std::vector<Surface> surfaces = FindSurfaces(mesh);
    EXPECT_FALSE(surfaces.empty()) << id;
    for (const Surface& surface : surfaces) {
      for (int i = 0; i < 60; ++i, ++points) {
        bool is_held = false;
        for (const float height :
             HeightsAt(mesh, surface.x + surface.width * random.Uniform(-0.5, 0.5),
                       surface.z + surface.depth * random.Uniform(-0.5, 0.5))) {
          const float above = height - surface.height;
          is_held |= above <= kTouch && above >= -kGap;
          ASSERT_TRUE(above <= kTouch || (surface.headroom > 0 && above >= surface.headroom - 1e-4))
              << id;
        }
        EXPECT_TRUE(is_held) << id;
      }
    }
  }
  EXPECT_GT(points, 1000);
}

}  // namespace
}  // namespace diorama::assets
