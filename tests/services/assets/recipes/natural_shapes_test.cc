#include <algorithm>
#include <string>

#include "common/status.h"
#include "glm/geometric.hpp"
#include "gtest/gtest.h"
#include "platform/config/folders.h"
#include "services/assets/recipes/cutouts.h"
#include "services/assets/recipes/recipe_book.h"
#include "tests/services/assets/recipes/measures.h"
#include "tests/support/status_matchers.h"

namespace diorama::assets {
namespace {

absl::StatusOr<Mesh> Build(const std::string& body) {
  const std::string text =
      "format: 1\nmaterial green #284 cutout=leaves\nrecipe thing | size 2 2 2\n  " + body;
  ASSIGN_OR_RETURN(const auto book, RecipeBook::Parse({{"test.recipe", text}}));
  return book->Build(0, {glm::vec3(2.0F)});
}

Mesh Shipped(const std::string& name, const std::vector<std::string>& kinds = {}, int variant = 0) {
  static const auto book =
      RecipeBook::Open(FoldersFromEnvironment().data / "assets/recipes", "").value();
  const auto found = std::ranges::find(book->listings(), "recipes/" + name, &Listing::id);
  const size_t index = found - book->listings().begin();
  const glm::vec3 size = book->listings().at(index).size;
  return book->Build(index, {.size = size, .variant = variant, .kinds = kinds}).value();
}

// How far from the middle the farthest point under `height` is.
float ReachUnder(const Mesh& mesh, float height) {
  float reach = 0;
  for (const MeshPart& part : mesh.parts) {
    for (const glm::vec3 p : part.positions) {
      if (p.y < height) reach = std::max(reach, glm::length(glm::vec2(p.x, p.z)));
    }
  }
  return reach;
}

const Material& LeavesOf(const Mesh& mesh) {
  const auto is_cut_out = [](const MeshPart& part) { return part.material.texture_has_alpha; };
  return mesh.parts.at(std::ranges::find_if(mesh.parts, is_cut_out) - mesh.parts.begin()).material;
}

TEST(NaturalShapes, ThatAreSolidFaceOutward) {
  for (const char* body : {"rock #888", "strata #888 top=.5", "foliage #284 detail=1",
                           "limb #642 .3 .2 0,0,0 .1,1,0 0,2,0 steps=3 flare=.3"}) {
    const Measures found = Measure(Build(body).value());
    EXPECT_TRUE(found.well_formed) << body;
    EXPECT_GT(found.volume, 0.5) << body;
    EXPECT_EQ(found.misshaded, 0) << body;
  }
}

TEST(NaturalShapes, ShadeFromTheirMaterialToTheirTip) {
  const MeshPart part = Build("frond #f00 1 0,0,0 0,1,1 0,2,1 tip=#00f").value().parts.at(0);
  EXPECT_EQ(glm::vec3(part.material.colour) * part.colours.front(), glm::vec3(1, 0, 0));
  EXPECT_EQ(glm::vec3(part.material.colour) * part.colours.back(), glm::vec3(0, 0, 1));
}

TEST(NaturalShapes, ShareAPartWithPlainShapesOfTheirMaterial) {
  const Mesh mesh = Build("box #888 1 ; rock #888 light=.5 ; box #888 _ 1").value();
  ASSERT_EQ(mesh.parts.size(), 1);
  EXPECT_TRUE(Measure(mesh).well_formed);
  EXPECT_EQ(mesh.parts[0].colours.back(), glm::vec3(1.0F));
}

TEST(NaturalShapes, KeepATrunkCentredUnderALopsidedCrown) {
  const Mesh mesh =
      Build("limb #642 .1 .1 0,0,0 0,1.5,0 flare=.1 ; foliage green -.4:2 1:").value();
  EXPECT_LT(ReachUnder(mesh, 0.01F), 0.2F);
}

TEST(NaturalShapes, NameTheLineOfAFault) {
  constexpr auto kInvalid = absl::StatusCode::kInvalidArgument;
  EXPECT_THAT(Build("limb #642 .1 .1 0,0,0"), FailsWith(kInvalid, "test.recipe:4"));
  EXPECT_THAT(Build("rock #888 cards=3"), FailsWith(kInvalid, "no option \"cards\""));
  EXPECT_THAT(Build("rock m\nmaterial m #888 cutout=lace"), FailsWith(kInvalid, "is no cut-out"));
}

TEST(Cutouts, AreNeitherEmptyNorFull) {
  for (const std::string_view name : CutoutNames()) {
    const Image& image = *Cutout(name);
    int covered = 0;
    for (size_t i = 3; i < image.rgba.size(); i += 4) covered += image.rgba[i] > 0 ? 1 : 0;
    EXPECT_NEAR(1.0 * covered / (image.width * image.height), 0.45, 0.35) << name;
  }
}

TEST(ShippedPlants, LeaveRoomToWalkUnderThemWithinTheirBudget) {
  for (const char* name : {"oak tree", "beech tree", "birch tree", "maple tree", "pine tree",
                           "spruce tree", "acacia tree", "coconut palm", "street tree"}) {
    for (int variant = 0; variant < 4; ++variant) {
      const Mesh mesh = Shipped(name, {}, variant);
      EXPECT_LT(ReachUnder(mesh, 1.5F), 0.8F) << name << " " << variant;
      EXPECT_LE(Measure(mesh).triangles, 1700) << name;
    }
  }
  EXPECT_LE(Measure(Shipped("grass tuft")).triangles, 60);
}

TEST(ShippedPlants, FollowTheSeasonWhereTheClimateHasOne) {
  const Material summer = LeavesOf(Shipped("maple tree"));
  const Material autumn = LeavesOf(Shipped("maple tree", {"autumn"}));
  EXPECT_GT(summer.colour.g, summer.colour.r);
  EXPECT_GT(autumn.colour.r, autumn.colour.g);
  EXPECT_EQ(autumn.texture, summer.texture);
  EXPECT_NE(LeavesOf(Shipped("maple tree", {"winter"})).texture, summer.texture);
  EXPECT_EQ(LeavesOf(Shipped("maple tree", {"winter", "tropical"})).texture, summer.texture);
}

}  // namespace
}  // namespace diorama::assets
