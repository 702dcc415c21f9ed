#include <map>
#include <set>

#include "common/mesh/textures.h"
#include "gmock/gmock.h"
#include "tests/services/renderer/studio.h"

namespace diorama::renderer {
namespace {

using testing::DoubleNear;
using testing::HasSubstr;
using testing::Pointwise;

auto IsAt(double x, double y, double z) {
  return Pointwise(DoubleNear(1e-5), std::vector{x, y, z});
}

v1::Opening& Open(v1::Opening* opening, const std::string& wall, double offset) {
  opening->set_wall(wall);
  opening->set_offset(offset);
  opening->set_width(1);
  return *opening;
}

TEST(SceneGlb, MarksEveryNodeWithItsKindAndAnIdOfItsOwn) {
  Studio studio;
  Open(studio.room().add_doors(), "south", 1);
  Open(studio.room().add_windows(), "east", 1);
  v1::Model& box = studio.AddBox({1, 1, 1});
  box.set_placeholder(true);
  studio.Place(box, {1, 0, 1}).set_id("door_1");
  studio.Place(box, {1, 1, 1}, 0, "door_1").set_has_front(true);

  const tinygltf::Model model = Parse(studio.Glb());
  std::map<std::string, int> kinds;
  std::set<std::string> ids;
  for (const tinygltf::Node& node : model.nodes) {
    ++kinds[Mark(node, "kind")];
    EXPECT_TRUE(ids.insert(Mark(node, "id")).second);
  }
  EXPECT_EQ(
      kinds,
      (std::map<std::string, int>{
          {"ceiling", 1}, {"door", 1}, {"floor", 1}, {"object", 2}, {"wall", 4}, {"window", 1}}));
  const tinygltf::Node upper = Named(model, "box_2");
  EXPECT_EQ(Mark(upper, "support"), "door_1");
  EXPECT_EQ(Mark(upper, "category"), "box");
  EXPECT_TRUE(upper.extras.Get("has_front").Get<bool>());
  EXPECT_TRUE(upper.extras.Get("placeholder").Get<bool>());
}

TEST(SceneGlb, MeasuresOffsetsFromTheLowEndOfEveryWall) {
  Studio studio;
  for (const char* wall : {"north", "East", "south", "west"}) {
    Open(studio.room().add_doors(), wall, 0.5);
  }
  const tinygltf::Model model = Parse(studio.Glb());
  EXPECT_THAT(Named(model, "door_1").translation, IsAt(1, 0, 0));
  EXPECT_THAT(Named(model, "door_2").translation, IsAt(5, 0, 1));
  EXPECT_THAT(Named(model, "door_3").translation, IsAt(1, 0, 4));
  EXPECT_THAT(Named(model, "door_4").translation, IsAt(0, 0, 1));
}

TEST(SceneGlb, FindsAnEdgeOfAnOutlineThatRunsTheOtherWay) {
  Studio studio;
  for (const auto& [x, z] : {std::pair(0, 0), {0, 5}, {6, 5}, {6, 2}, {3, 2}, {3, 0}}) {
    v1::Corner& corner = *studio.room().add_outline();
    corner.set_x(x);
    corner.set_z(z);
  }
  Open(studio.room().add_doors(), "", 0.5).set_edge(3);
  EXPECT_THAT(Named(Parse(studio.Glb()), "door_1").translation, IsAt(4, 0, 2));
}

TEST(SceneGlb, StoresARepeatedMeshOrTextureOnce) {
  Studio studio;
  const Material wood = MakeTexture("cork")->material;
  const v1::Model small = studio.AddBox({0.3, 0.3, 0.3}, wood);
  studio.Place(small, {1, 0, 1});
  const size_t images = Parse(studio.Glb()).images.size();
  studio.Place(small, {2, 0, 1});
  studio.Place(studio.AddBox({1, 1, 1}, wood), {3, 0, 3});
  const tinygltf::Model model = Parse(studio.Glb());
  EXPECT_EQ(Named(model, "box_1").mesh, Named(model, "box_2").mesh);
  EXPECT_NE(Named(model, "box_1").mesh, Named(model, "box_3").mesh);
  EXPECT_EQ(model.images.size(), images);
}

TEST(SceneGlb, LettersASignOverADoorThatLeadsSomewhereAndPaintsTheCeilingAndTrimAsTold) {
  Studio studio;
  v1::Opening& door = Open(studio.room().add_doors(), "south", 1);
  const size_t images = Parse(studio.Glb()).images.size();
  door.set_to("kitchen");
  EXPECT_EQ(Parse(studio.Glb()).images.size(), images + 1);

  v1::Look& look = *studio.scene().mutable_place()->mutable_look();
  look.mutable_ceiling()->set_material("planks");
  look.mutable_trim()->set_colour("#ff0000");
  std::map<std::string, std::vector<double>> colours;
  for (const auto& material : Parse(studio.Glb()).materials) {
    colours[material.name] = material.pbrMetallicRoughness.baseColorFactor;
  }
  EXPECT_TRUE(colours.contains("planks"));
  EXPECT_THAT(colours["trim"], Pointwise(DoubleNear(1e-5), {1.0, 0.0, 0.0, 1.0}));
}

TEST(SceneGlb, StretchesAModelToThePlacementsSize) {
  Studio studio;
  v1::Size& size = *studio.Place(studio.AddBox({1, 1, 1}), {2, 0, 2}).mutable_size();
  size.set_width(2);
  size.set_height(1.001);
  EXPECT_THAT(Named(Parse(studio.Glb()), "box_1").scale, IsAt(2, 1, 1));
}

TEST(SceneGlb, CreditsTheModelsThatArePlacedAndNoOthers) {
  Studio studio;
  v1::Model& used = studio.AddBox({1, 1, 1});
  used.mutable_credit()->set_title("Crate");
  used.mutable_credit()->set_author("Zoë");
  used.mutable_credit()->set_licence("CC-BY-3.0");
  studio.Place(used, {1, 0, 1});
  studio.Place(used, {3, 0, 1});
  studio.AddBox({2, 1, 1}).mutable_credit()->set_title("Unused");
  const tinygltf::Asset asset = Parse(studio.Glb()).asset;
  EXPECT_THAT(asset.copyright, HasSubstr("\"Crate\" by Zoë (CC-BY-3.0)"));
  ASSERT_EQ(asset.extras.Get("credits").ArrayLen(), 1);
  EXPECT_EQ(asset.extras.Get("credits").Get(0).Get("author").Get<std::string>(), "Zoë");
}

TEST(SceneGlb, BuildsAnUnknownLookOfTheFirstReleaseLikeThePlainOne) {
  Studio studio;
  studio.scene().mutable_versions()->set_generator("0.1.0");
  studio.scene().clear_place();
  const std::string plain = studio.Glb();
  v1::Look& look = *studio.scene().mutable_place()->mutable_look();
  look.mutable_floor()->set_material("jelly");
  look.mutable_walls()->set_material("cheese");
  look.set_door("portal");
  EXPECT_TRUE(studio.Glb() == plain);
  look.mutable_walls()->set_material(" Brick");
  EXPECT_FALSE(studio.Glb() == plain);
}

}  // namespace
}  // namespace diorama::renderer
