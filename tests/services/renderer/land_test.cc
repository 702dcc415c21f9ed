#include "services/renderer/land/land.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include "absl/strings/str_split.h"
#include "common/look_words.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "services/renderer/engine/engine.h"
#include "services/renderer/land/town_plan.h"
#include "services/renderer/map/tiled_map.h"
#include "services/renderer/picture/surface.h"
#include "tests/services/renderer/countryside.h"

namespace diorama::renderer {
namespace {

using testing::HasSubstr;

// A built land that rays can be sent into.
class Built {
 public:
  explicit Built(Countryside& country) : site(ReadSite(country.scene()).value()) {
    EXPECT_TRUE(LoadThings(*country.environment.blobs, site).ok());
    MakePalettes(1, site);
    BuildLand(1, site);
    scenery_.emplace(tracer_, tracer_.Prepare(site.land->pieces));
  }

  std::optional<Hit> Send(glm::vec3 from, glm::vec3 way, float far = 100) const {
    return scenery_->Nearest({from, way, 0, far}, Glass::kSeen);
  }
  Hit Under(float x, float z) const { return Send({x, 50, z}, {0, -1, 0}).value(); }
  float HeightAt(float x, float z) const { return 50 - Under(x, z).distance; }
  Kind KindAt(float x, float z) const { return Under(x, z).instance->piece->kind; }
  std::string TextureAt(float x, float z) const { return Under(x, z).part->mesh->material.name; }

  Site site;

 private:
  Tracer tracer_;
  std::optional<Scenery> scenery_;
};

// The height of a navigation mesh over a point.
std::optional<float> WalkedAt(const MeshPart& surface, glm::vec2 at) {
  Tracer tracer;
  const PieceSet set{{{{surface}}}, {Piece{}}};
  const std::optional<Hit> hit =
      Scenery(tracer, tracer.Prepare(set)).Nearest({Raised(at, 50), {0, -1, 0}});
  return hit ? std::optional(50 - hit->distance) : std::nullopt;
}

double Rolling(double x, double z) { return std::sin(x / 3) + 0.8 * std::cos(z / 2.5); }

// A channel from west to east, 1 m deep.
double Channel(double, double z) { return -std::clamp(2.5 - std::abs(z - 12), 0.0, 1.0); }

TEST(Land, HasTheGridsOwnTrianglesHoweverItsCoversCutThem) {
  Countryside country;
  country.Shape(Rolling);
  v1::Patch& patch = *country.land().add_patches();
  patch.mutable_cover()->set_material("sand");
  patch.set_blend(1);
  SetBox({3, 3}, {12, 12}, *patch.mutable_outline());
  country.AddWay(v1::Way::PATH, {{18, 0, 0}, {18, 0, 24}}, 1.4);
  const Built built(country);
  for (int i = 0; i < 2000; ++i) {
    const glm::vec2 at = 12.0F + 11.9F * glm::vec2(textures::Chance(i, 1), textures::Chance(i, 2));
    ASSERT_NEAR(built.HeightAt(at.x, at.y), built.site.land->GroundAt(at), 0.002) << i;
  }
  EXPECT_EQ(built.TextureAt(7.1F, 7.2F), "sand");
  EXPECT_EQ(built.TextureAt(7.1F, 17.2F), "grass");
  EXPECT_EQ(built.TextureAt(18.1F, 7.2F), "earth");
}

TEST(Land, ShowsRockWhereItIsSteepAndSnowInAColdWinter) {
  Countryside country;
  country.Shape([](double x, double) { return 2 * std::clamp(x - 10, 0.0, 3.0); });
  EXPECT_EQ(Built(country).TextureAt(11.6F, 5.2F), "crag");
  v1::Direction& direction = *country.scene().mutable_place()->mutable_direction();
  direction.set_season("winter");
  EXPECT_EQ(Built(country).TextureAt(5.1F, 5.2F), "snow");
  direction.set_climate("tropical");
  EXPECT_EQ(Built(country).TextureAt(5.1F, 5.2F), "grass");
}

TEST(Land, GrowsTuftsThickestAlongAFenceAndNoneIndoorsOrOnPaving) {
  Countryside country;
  country.AddFence(v1::Fence::RAILS, {{1, 20}, {23, 20}});
  country.AddWay(v1::Way::PATH, {{18, 0, 0}, {18, 0, 16}}, 3, "asphalt");
  country.AddHouse({4, 0, 4}, true);
  const Built built(country);
  const PieceSet& sward = built.site.land->sward;
  ASSERT_EQ(sward.pieces.size(), 1);
  EXPECT_TRUE(sward.pieces[0].soft);
  const auto corners_in = [&](glm::vec2 low, glm::vec2 high) {
    return std::ranges::count_if(sward.meshes[0].parts[0].positions, [&](glm::vec3 at) {
      return glm::clamp(Level(at), low, high) == Level(at);
    });
  };
  EXPECT_GT(corners_in({1, 19.5F}, {23, 20.5F}), 2 * corners_in({1, 17}, {23, 18}));
  EXPECT_EQ(corners_in({4.3F, 4.3F}, {9.7F, 7.7F}), 0);
  EXPECT_EQ(corners_in({17, 1}, {19, 15}), 0);
}

TEST(Land, BreaksACliffIntoCragsThatLeaveAWayAndABankAlone) {
  Countryside country;
  country.Shape([](double x, double) { return 4 * std::clamp(x - 10, 0.0, 2.0); });
  country.AddWay(v1::Way::PATH, {{2, 0, 18}, {10, 0, 18}, {12, 8, 18}, {20, 8, 18}}, 2);
  const Built built(country);
  const PieceSet& crags = built.site.land->crags;
  ASSERT_EQ(crags.pieces.size(), 1);
  int proud = 0;
  for (const MeshPart& part : crags.meshes[0].parts) {
    for (const glm::vec3 at : part.positions) {
      EXPECT_LT(at.y, 9.5);
      EXPECT_GT(std::abs(at.z - 18), 0.5);
      proud += at.y > built.site.land->GroundAt(Level(at)) + 1 ? 1 : 0;
    }
  }
  EXPECT_GT(proud, 30);

  country.Shape([](double x, double) { return 4 * std::clamp(x - 10, 0.0, 0.5); });
  EXPECT_TRUE(Built(country).site.land->crags.pieces.empty());
}

TEST(Land, IsOneBlockOfATownWhoseStreetsCarryOnItsOwn) {
  Countryside country;
  country.AddWay(v1::Way::STREET, {{0, 0, 20}, {24, 0, 20}}, 6, "asphalt");
  const Built built(country);
  const TownPlan town(*built.site.land, 0, 100);
  EXPECT_EQ(town.At({-30, 21.5F}), TownPlan::Use::kRoad);
  EXPECT_EQ(town.At({-30, 24}), TownPlan::Use::kPavement);
  EXPECT_EQ(town.At({12, -4}), TownPlan::Use::kRoad);
  EXPECT_EQ(town.At({12, 29.5F}), TownPlan::Use::kBlock);
}

TEST(Land, IsPicturedWithAnEnteredBuildingOpened) {
  Countryside country;
  country.AddHouse({9, 0, 9}, true);
  v1::Placement& indoors = country.Stand(country.AddBox({1, 1, 1}, kRed), {12, 0, 11});
  indoors.set_space("hall");
  indoors.set_support("floor");
  country.request.set_glb(false);
  EXPECT_GT(CountVivid(country.Picture(), 0), 60);
}

TEST(Land, KnowsEachWordForTheGround) {
  for (const std::string& word : LookWords("ground")) {
    EXPECT_EQ(ChooseCover({word}, "grass", {}, false).word, word);
  }
}

TEST(Land, LaysStreetsOnSlopesWithNoKerbAcrossAJunction) {
  Countryside country;
  country.Shape(Rolling);
  country.AddWay(v1::Way::STREET, {{0, 0, 12}, {24, 0, 12}}, 6).set_pavement(2);
  country.AddWay(v1::Way::STREET, {{12, 0, 12}, {12, 0, 24}}, 5).set_pavement(2);
  const Built built(country);
  const auto rise = [&](float x, float z) {
    return built.HeightAt(x, z) - built.site.land->GroundAt({x, z});
  };
  EXPECT_NEAR(rise(3.3F, 11.1F), kLaidRise, 0.009);
  EXPECT_NEAR(rise(3.3F, 16.1F), kPavementRise, 0.009);
  EXPECT_NEAR(rise(12.2F, 16.1F), kLaidRise, 0.009);
  EXPECT_EQ(built.KindAt(3.3F, 11.1F), Kind::kFloor);
  EXPECT_EQ(built.KindAt(3.3F, 5.1F), Kind::kTerrain);
}

TEST(Land, BuildsStepsThatAWalkerCanClimb) {
  Countryside country;
  country.Shape([](double x, double) { return 0.6 * std::clamp(x - 8, 0.0, 5.0); });
  country.AddWay(v1::Way::STEPS, {{8, 0, 12}, {13, 3, 12}}, 2);
  const Built built(country);
  std::set<int> treads;
  for (int i = 0; i < 120; ++i) {
    const float x = 7.51F + 0.05F * static_cast<float>(i);
    EXPECT_LE(std::abs(built.HeightAt(x + 0.05F, 12.1F) - built.HeightAt(x, 12.1F)), 0.2) << x;
    treads.insert(ToMm(built.HeightAt(x, 12.1F)) / 10);
  }
  EXPECT_THAT(treads.size(), testing::AllOf(testing::Ge(16), testing::Le(26)));
}

TEST(Land, StopsAWalkerAtEveryKindOfFenceButForItsGate) {
  for (int kind = 0; kind <= v1::Fence::Kind_MAX; ++kind) {
    SCOPED_TRACE(v1::Fence::Kind_Name(kind));
    Countryside country(12, 1);
    v1::Fence& fence = country.AddFence(static_cast<v1::Fence::Kind>(kind), {{0, 6}, {12, 6}});
    Built shut(country);
    EXPECT_FALSE(WalkedAt(Navigate(shut.site, 0.2F).value().surface, {3, 2}));
    fence.add_gates()->set_at(6);
    fence.mutable_gates(0)->set_width(1.6);
    Built open(country);
    EXPECT_TRUE(WalkedAt(Navigate(open.site, 0.2F).value().surface, {3, 2}));
    for (const float y : {0.3F, 1.0F, 1.8F}) EXPECT_FALSE(open.Send({6.4F, y, 11}, {0, 0, -1}));
  }
}

TEST(Land, IsWalkedUpSlopesAndOverBridgesButNotThroughWaterOrTrunks) {
  Countryside country;
  country.Shape([](double x, double z) { return Channel(x, z) + 0.4 * std::max(6 - z, 0.0); });
  country.AddPond({-1, 9}, {25, 15}, -0.3);
  country.Stand(country.AddBox({1, 4, 1}), {5, 0, 18}).set_wild(true);
  country.Stand(country.AddBox({1, 1, 1}), {15, 0, 18}).set_soft(true);
  EXPECT_FALSE(WalkedAt(Navigate(Built(country).site, 0.2F).value().surface, {5, 3}));
  country.AddWay(v1::Way::BRIDGE, {{12, 0, 8.5}, {12, 0.4, 12}, {12, 0, 15.5}}, 2);
  const Built built(country);
  const MeshPart surface = Navigate(built.site, 0.2F).value().surface;
  EXPECT_EQ(built.KindAt(5.1F, 12.2F), Kind::kWater);
  EXPECT_NEAR(WalkedAt(surface, {5, 3}).value(), 1.2, 0.15);
  EXPECT_NEAR(WalkedAt(surface, {12, 12}).value(), 0.4, 0.15);
  EXPECT_FALSE(WalkedAt(surface, {5, 12}));
  EXPECT_FALSE(WalkedAt(surface, {5, 18}));
  EXPECT_TRUE(WalkedAt(surface, {15, 18}));
}

TEST(Land, LetsAWalkerIntoABuildingOnlyIfItIsEntered) {
  Countryside country;
  country.AddHouse({2, 0.05F, 4}, true);
  country.AddHouse({14, 0.05F, 4}, false);
  const Built built(country);
  const MeshPart surface = Navigate(built.site, 0.2F).value().surface;
  EXPECT_NEAR(WalkedAt(surface, {5, 6}).value(), 0.05, 0.05);
  EXPECT_FALSE(WalkedAt(surface, {17, 6}));
  EXPECT_FALSE(WalkedAt(surface, {5, 3.95F}));
  EXPECT_EQ(built.KindAt(5, 6.2F), Kind::kRoof);
  // A shell's door is shut, and its window is no clear glass.
  EXPECT_EQ(built.Send({15.5F, 1, 11}, {0, 0, -1})->instance->piece->kind, Kind::kDoor);
  const Hit window = built.Send({18.25F, 1.25F, 11}, {0, 0, -1}).value();
  EXPECT_EQ(window.instance->piece->kind, Kind::kWindow);
  EXPECT_FALSE(window.part->glass);
}

TEST(Land, NarrowsTheWindowsOfAShellThatHasBattlements) {
  for (const auto roof : {v1::Building::FLAT, v1::Building::BATTLEMENTS}) {
    Countryside country;
    country.AddHouse({14, 0.05F, 4}, false).mutable_building()->set_roof(roof);
    const Built built(country);
    int glazed = 0;  // Centimetres of the front.
    for (int x = 1400; x < 2000; ++x) {
      const std::optional<Hit> hit = built.Send({x / 100.0F, 1.25F, 11}, {0, 0, -1});
      glazed += hit && hit->instance->piece->kind == Kind::kWindow ? 1 : 0;
    }
    EXPECT_GT(glazed, 0);
    EXPECT_EQ(glazed < 75, roof == v1::Building::BATTLEMENTS) << glazed;
  }
}

TEST(Land, PaintsTheDoorsOfNeighboursDifferently) {
  Countryside country;
  country.AddHouse({2, 0.05F, 4}, false);
  country.AddHouse({14, 0.05F, 4}, false).mutable_place()->set_name("cottage");
  const Built built(country);
  const auto paint = [&](float x) {
    return built.Send({x, 1.5F, 11}, {0, 0, -1}).value().part->mesh->material.colour;
  };
  EXPECT_NE(paint(3.5F), paint(15.5F));
}

TEST(Land, SetsAShellOnAPlinthAndSharesItWithThoseAlike) {
  Countryside country;
  country.AddHouse({2, 2, 4}, false);
  country.AddHouse({20, 0.05F, 20}, false).mutable_pose()->set_yaw(180);
  EXPECT_TRUE(Built(country).Send({5, 0.5F, 1}, {0, 0, 1}, 3));
  const tinygltf::Model glb = Parse(country.Glb());
  EXPECT_EQ(Named(glb, "house_1:roof").mesh, Named(glb, "house_2:roof").mesh);
  for (const tinygltf::Node& node : glb.nodes) EXPECT_NE(Mark(node, "kind"), "floor");
}

TEST(Land, MarksItsGlbForJudgesAndEngines) {
  Countryside country;
  country.Shape(Channel);
  country.AddPond({-1, 9}, {25, 15}, -0.3);
  country.Stand(country.AddBox({1, 4, 1}), {5, 0, 18}).set_wild(true);
  country.Stand(country.AddBox({1, 1, 1}), {15, 0, 18}).set_soft(true);
  v1::EngineOptions& engine = *country.request.mutable_engine();
  engine.set_colliders(true);
  engine.set_spawn_points(true);
  const std::string bytes = country.Glb();
  const tinygltf::Model glb = Parse(bytes);
  EXPECT_TRUE(Named(glb, "box_1").extras.Get("wild").Get<bool>());
  EXPECT_EQ(Mark(Named(glb, "box_1"), "kind"), "object");
  EXPECT_TRUE(Named(glb, "box_2").extras.Get("soft").Get<bool>());
  std::multiset<std::string> marks;
  for (const tinygltf::Node& node : glb.nodes) {
    marks.insert(Mark(node, Mark(node, "kind") == "collider" ? "of" : "category"));
  }
  for (const char* mark : {"water", "box_1", "entrance"}) EXPECT_EQ(marks.count(mark), 1) << mark;
  EXPECT_EQ(marks.count("terrain"), 2);
  EXPECT_EQ(marks.count("box_2"), 0);
  country.environment.threads = 3;
  EXPECT_EQ(country.Glb(), bytes);
}

TEST(Land, IsPicturedUnderASkyWithNoTreeBeforeItsThings) {
  Countryside country;
  country.land().set_horizon(v1::Land::HILLS);
  country.Stand(country.AddBox({2, 2, 2}, kRed), {12, 0, 12});
  const v1::Model tree = country.AddBox({3, 9, 3});
  for (int i = 0; i < 14; ++i) {
    const float angle = static_cast<float>(i) * 0.45F;
    v1::Placement& placed = country.Stand(
        tree, 7.0F * Raised({std::cos(angle), std::sin(angle)}, 0) + glm::vec3(12, 0, 12));
    placed.set_wild(true);
    placed.set_category("tree");
  }
  country.request.set_glb(false);
  EXPECT_GT(CountVivid(country.Picture(), 0), 200);
  country.scene().mutable_placements()->DeleteSubrange(1, 14);
  const Image day = country.Picture();
  EXPECT_GT(day.at(120, 0)[2], 180);
  EXPECT_GT(day.at(120, day.height - 1)[1], day.at(120, day.height - 1)[2] + 30);
  country.environment.threads = 3;
  EXPECT_EQ(country.Picture().rgba, day.rgba);
  country.request.set_time("night");
  EXPECT_LT(country.Picture().at(120, 0)[2], 130);
  country.request.set_time("day");
  for (const char* camera : {"eye", "12,3,40:12,1,12"}) {
    country.request.set_camera(camera);
    EXPECT_GT(CountVivid(country.Picture(), 0), 20) << camera;
  }
}

TEST(Land, IsMappedWithItsWaterFencesAndHeights) {
  Countryside country;
  country.Shape(Channel);
  country.AddPond({-1, 9}, {25, 15}, -0.3);
  country.AddFence(v1::Fence::WALL, {{0, 3.2F}, {24, 3.2F}});
  const std::string map = WriteTiledMap(Built(country).site, 1).at("world.tmj");
  const auto laid = [&](const std::string& layer) {
    const size_t start = map.find("\"data\":[", map.find("\"name\":\"" + layer + "\"")) + 8;
    const std::vector<std::string> tiles =
        absl::StrSplit(map.substr(start, map.find(']', start) - start), ',');
    return std::ssize(tiles) - std::ranges::count(tiles, "0");
  };
  EXPECT_EQ(laid("floor"), 48 * 48);
  EXPECT_EQ(laid("water"), 8 * 48);
  EXPECT_EQ(laid("walls"), 48);
  EXPECT_THAT(map, HasSubstr(",-100,"));
}

TEST(Land, IsRefusedByTheFieldThatIsWrong) {
  constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
  const std::vector<std::pair<std::string, std::function<void(Countryside&)>>> faults = {
      {"land.heights.cell", [](auto& c) { c.land().mutable_heights()->set_cell(0); }},
      {"land.heights.centimetres has", [](auto& c) { c.land().mutable_heights()->set_rows(40); }},
      {"land.heights.rows", [](auto& c) { c.land().mutable_heights()->set_rows(1 << 30); }},
      {"land.cover.colour", [](auto& c) { c.land().mutable_cover()->set_colour("green"); }},
      {"land.patches[0].outline has 0", [](auto& c) { c.land().add_patches(); }},
      {"land.waters[0].level", [](auto& c) { c.AddPond({0, 0}, {4, 4}, kNan); }},
      {"land.ways[0].course.x",
       [](auto& c) { c.AddWay(v1::Way::PATH, {{0, 0, 0}, {1e9, 0, 0}}, 1); }},
      {"land.fences[0].kind", [](auto& c) { c.AddFence(v1::Fence::Kind{99}, {{0, 0}, {4, 0}}); }},
      {"brings the lines of its kind",
       [](auto& c) {
         for (int i = 0; i < 300; ++i) c.AddFence(v1::Fence::IRON, {{0, 0}, {24, 0}});
       }},
      {"lots[0] has no shell", [](auto& c) { c.scene().add_lots()->set_id("barn"); }},
      {"in lots[0], building.front",
       [](auto& c) { c.AddHouse({}, false).mutable_building()->set_front(kNan); }},
      {"the scene has no land", [](auto& c) { c.scene().clear_land(); }}};
  for (const auto& [words, damage] : faults) {
    Countryside country(24, 2);
    damage(country);
    EXPECT_THAT(std::string(country.Check().message()), HasSubstr(words));
  }
}

}  // namespace
}  // namespace diorama::renderer
