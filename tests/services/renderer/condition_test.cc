#include <algorithm>
#include <string>
#include <vector>

#include "glm/geometric.hpp"
#include "gmock/gmock.h"
#include "services/renderer/shell/litter.h"
#include "tests/services/renderer/studio.h"

namespace diorama::renderer {
namespace {

TEST(Toppled, LiesWithTheBoxAroundItOnItsPosition) {
  Studio studio;
  const v1::Model box = studio.AddBox({0.4, 1, 0.2});
  studio.Place(box, {1, 0, 1});
  studio.Place(box, {2, 0, 1}).set_pitch(270);
  studio.Place(box, {3, 0, 1}).set_roll(90);
  v1::Placement& both = studio.Place(box, {4, 0, 1});
  both.set_pitch(90);
  both.set_roll(-90);
  Site site = ReadSite(studio.scene()).value();
  ASSERT_TRUE(LoadThings(*studio.environment.blobs, site).ok());
  const std::vector<glm::vec3> sizes = {{0.4, 1, 0.2}, {0.4, 0.2, 1}, {1, 0.4, 0.2}, {0.2, 0.4, 1}};
  for (size_t i = 0; i < sizes.size(); ++i) {
    const Piece& piece = site.things.pieces[i];
    const Bounds bounds = BoundsOf(site.things.meshes[piece.mesh]);
    EXPECT_LT(glm::distance(bounds.size() * piece.scale, sizes[i]), 1e-3) << i;
    EXPECT_LT(glm::distance(bounds.low, sizes[i] * glm::vec3(-0.5, 0, -0.5)), 1e-3) << i;
  }
  both.set_pitch(45);
  EXPECT_THAT(std::string(studio.Check().message()), testing::HasSubstr("placements[3].pitch"));
}

Mesh LitterIn(const std::string& condition, const std::string& period = "") {
  Studio studio;
  v1::Direction& direction = *studio.scene().mutable_place()->mutable_direction();
  direction.set_condition(condition);
  direction.set_period(period);
  const Site site = ReadSite(studio.scene()).value();
  Mesh litter;
  AddLitter(site, site.spaces.front(), litter);
  return litter;
}

TEST(Litter, LiesFlatAndFaceUpOnTheFloorOfADisorderedRoom) {
  for (const char* tidy : {"", "new", "lived-in"}) EXPECT_TRUE(LitterIn(tidy).parts.empty());
  for (const char* condition : {"messy", "ransacked", "abandoned"}) {
    const Mesh litter = LitterIn(condition);
    ASSERT_FALSE(litter.parts.empty());
    const Bounds bounds = BoundsOf(litter);
    EXPECT_TRUE(bounds.low.x >= 0 && bounds.low.y > 0 && bounds.low.z >= 0);
    EXPECT_TRUE(bounds.high.x <= 5 && bounds.high.y < 0.008F && bounds.high.z <= 4);
    for (const MeshPart& part : litter.parts) {
      for (const glm::vec3& normal : part.normals) ASSERT_GT(normal.y, 0.99F);
    }
  }
}

TEST(Litter, HasNoPaperBeforeThereWasAny) {
  const auto is_paper = [](const MeshPart& part) { return part.material.name == "litter paper"; };
  EXPECT_TRUE(std::ranges::any_of(LitterIn("ransacked", "victorian").parts, is_paper));
  EXPECT_TRUE(std::ranges::none_of(LitterIn("ransacked", "viking").parts, is_paper));
}

}  // namespace
}  // namespace diorama::renderer
