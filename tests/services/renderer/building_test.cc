#include <map>
#include <set>

#include "common/addition_words.h"
#include "common/random.h"
#include "common/space/room_message.h"
#include "common/space/stairs.h"
#include "gmock/gmock.h"
#include "services/renderer/picture/panels.h"
#include "services/renderer/shell/outside.h"
#include "tests/services/renderer/probe.h"
#include "tests/services/renderer/studio.h"
#include "tests/support/status_matchers.h"

namespace diorama::renderer {
namespace {

constexpr Mm kRise = 2900;

class BuildingTest : public testing::Test, public Studio {
 protected:
  BuildingTest() : grey_(scene().place()) {
    scene().clear_room();
    v1::Ground& ground = *scene().mutable_ground();
    WriteRect({-30'000, -30'000, 30'000, 30'000}, ground);
    ground.set_tile(0.2);
    scene().mutable_building()->set_sign("Inn");
  }

  v1::Space& AddSpace(int storey, const Rect& bounds, RoomPlan plan = {}) {
    v1::Space& space = *scene().add_spaces();
    space.set_id("room_" + std::to_string(scene().spaces_size()));
    space.set_storey(storey);
    v1::Space::Details& details = *space.mutable_details();
    *details.mutable_place() = grey_;
    details.set_elevation(ToMetres(storey * kRise));
    WriteRect(bounds, *details.mutable_bounds());
    plan.width = bounds.width();
    plan.depth = bounds.depth();
    if (plan.height == 0) plan.height = 2600;
    WriteRoom(plan, *details.mutable_room());
    return space;
  }

  v1::Connection& Connect(const std::string& from, const std::string& to, Point at, double yaw) {
    v1::Connection& way = *scene().add_connections();
    way.set_kind(v1::Connection::ADJOINING);
    way.set_width(0.9);
    way.set_height(2.05);
    for (const auto& [id, doorway, turn] :
         {std::tuple(from, way.mutable_from(), yaw), {to, way.mutable_to(), yaw - 180}}) {
      way.add_between(id);
      if (id == kOutside) continue;
      doorway->set_location(id);
      WritePose(Pose::At(at, 0, turn), *doorway->mutable_pose());
    }
    return way;
  }

  // A court with a tall wing, a round tower and a front door, and a storey over one corner.
  void AddWings() {
    AddSpace(0, {-8000, -8000, 8000, -3000});
    AddSpace(0, {-8000, -2800, -3000, 2800}, {.height = 2400});
    AddSpace(0, {3000, -2600, 8000, 2800});
    AddSpace(0, {-8000, 3000, 8000, 8000}, {.doors = {{2, 7550, 900, 0, 2050}}});
    AddSpace(1, {-8000, -8000, -1000, -3000}, {.windows = {{2, 2000, 1000, 900, 1200}}});
    RoomPlan tower;
    for (const auto& [at, next] : Region::Ellipse({2, 2}, {2, 2}, 12).Edges()) {
      tower.outline.push_back({ToMm(at.x), ToMm(at.y)});
    }
    AddSpace(0, {8200, -2000, 12'200, 2000}, tower);
    Connect(kOutside, "room_4", {0, 8100}, 0).set_has_door(true);
  }

  // Two storeys with windows to the front and a door, and a deckhouse over them.
  void AddHouse() {
    RoomPlan plan = {.windows = {{2, 2000, 1200, 900, 1200}, {2, 20'000, 1200, 900, 1200}}};
    AddSpace(1, {0, 0, 24'000, 9000}, plan);
    plan.doors = {{2, 11'550, 900, 0, 2050}};
    AddSpace(0, {0, 0, 24'000, 9000}, plan);
    AddSpace(2, {8000, 0, 18'000, 9000});
    Connect(kOutside, "room_2", {12'000, 9100}, 0).set_has_door(true);
  }

  Site Built() {
    Site site = ReadSite(scene()).value();
    MakePalettes(1, site);
    return site;
  }

 private:
  v1::Place grey_;
};

TEST_F(BuildingTest, EveryRoofCoversEveryRoomAndReachesIntoNone) {
  AddWings();
  for (int roof = 0; roof <= v1::Building::Roof_MAX; ++roof) {
    scene().mutable_building()->set_roof(static_cast<v1::Building::Roof>(roof));
    const Site site = Built();
    const Probe probe(site);
    Random random(1);
    for (const Space& space : site.spaces) {
      const glm::vec3 size = Bounds::Over(space.plan.bounds, 0, space.plan.height).size();
      for (int i = 0; i < 300; ++i) {
        const glm::vec3 at =
            size * glm::vec3(random.Uniform(0.01, 0.99), random.Uniform(0.01, 0.99),
                             random.Uniform(0.01, 0.99));
        if (!OnFloor(space.plan, Level(at))) continue;
        ASSERT_TRUE(probe.Down(space.origin + at + glm::vec3(0, 60, 0)).Is(Kind::kRoof))
            << roof << space.id();
        const glm::vec3 way(random.Uniform(-1, 1), random.Uniform(-1, 1), random.Uniform(-1, 1));
        const Probe::Seen seen = probe.Send(space.origin + at, way);
        ASSERT_NE(seen.piece, nullptr);
        const bool is_in_a_reveal = !OnFloor(space.plan, Level(seen.at - space.origin));
        ASSERT_TRUE(is_in_a_reveal || (seen.piece->space == &space && !seen.Is(Kind::kRoof)))
            << roof << " " << space.id() << " " << seen.piece->category;
      }
    }
  }
}

TEST_F(BuildingTest, TheGableOfAWingStaysOutOfARoundStoreyThatJutsOverIt) {
  RoomPlan tower;
  for (const auto& [at, next] : Region::Ellipse({4, 4}, {4, 4}, 12).Edges()) {
    tower.outline.push_back({ToMm(at.x), ToMm(at.y)});
  }
  AddSpace(1, {0, 0, 8000, 8000}, tower);
  AddSpace(0, {0, 2000, 12'000, 6000});
  scene().mutable_building()->set_roof(v1::Building::SPIRE);
  const Site site = Built();
  const Probe probe(site);
  const glm::vec3 middle = site.spaces[0].origin + glm::vec3(4, 0.2F, 4);
  for (float angle = 0; angle < 6.3F; angle += 0.05F) {
    const Probe::Seen seen = probe.Send(middle, {std::cos(angle), 0, std::sin(angle)});
    ASSERT_NE(seen.piece, nullptr);
    ASSERT_FALSE(seen.Is(Kind::kRoof)) << angle;
  }
}

TEST_F(BuildingTest, EachAdditionIsBuiltOnlyWhenItsWordAsksForIt) {
  AddHouse();
  const Site site = Built();
  const std::vector<Mass> masses = MassesOf(site);
  const std::vector<Mesh> roofs = {BuildRoof(site, site.exterior, masses, masses.size() - 1)};
  const auto corners = [&] {
    size_t count = 0;
    for (const Mesh& mesh : {BuildAdditions(site, masses, roofs), BuildVessel(site, masses)}) {
      for (const MeshPart& part : mesh.parts) count += part.indices.size();
    }
    return count;
  };
  EXPECT_TRUE(BuildAdditions(site, masses, roofs).parts.empty());
  const size_t plain = corners();
  std::vector<std::string> unbuilt;
  for (const absl::string_view word : kAdditions) {
    scene().mutable_place()->clear_styles();
    scene().mutable_place()->add_styles(StyleOfAddition(word));
    if (corners() == plain) unbuilt.emplace_back(word);
  }
  EXPECT_THAT(unbuilt, testing::ElementsAre("dust", "lawn", "paving", "sand", "sea", "snow"));
}

TEST_F(BuildingTest, NoAdditionEntersARoomOrBlocksADoorOrAWindow) {
  AddHouse();
  for (const absl::string_view word : kAdditions)
    scene().mutable_place()->add_styles(StyleOfAddition(word));
  for (const auto roof : {v1::Building::GABLE, v1::Building::DECK}) {
    scene().mutable_building()->set_roof(roof);
    const Site site = Built();
    const Probe probe(site);
    Random random(1);
    for (const Space& space : site.spaces) {
      const glm::vec3 size = Bounds::Over(space.plan.bounds, 0, space.plan.height).size();
      for (int i = 0; i < 2000; ++i) {
        const glm::vec3 at(random.Uniform(0.01, 0.99), random.Uniform(0.01, 0.99),
                           random.Uniform(0.01, 0.99));
        const glm::vec3 way(random.Uniform(-1, 1), random.Uniform(-1, 1), random.Uniform(-1, 1));
        ASSERT_FALSE(probe.Send(space.origin + size * at, way).Is(Kind::kRoof)) << space.id();
      }
      for (const WallFace& wall : space.plan.walls) {
        for (const Hole& hole : wall.holes) {
          const glm::vec3 from = space.origin + wall.At(hole.middle(), 1.4F, -0.25F);
          const Probe::Seen seen = probe.Send(from, -Raised(wall.inward(), 0));
          EXPECT_GT(glm::distance(seen.at, from), hole.door ? 100 : 0.5F) << space.id();
        }
      }
    }
  }
}

TEST_F(BuildingTest, TimbersFrameAWindowAndNoneCrossesIt) {
  AddHouse();
  scene().mutable_building()->mutable_facade()->set_material("timber frame");
  const Site site = Built();
  const Probe probe(site);
  const auto front = [&](float x, float y) { return probe.Send({x, y, 12}, {0, 0, -1}); };
  EXPECT_GT(front(1.91F, 1.6F).at.z, front(1.5F, 2).at.z + 0.005F);
  for (int i = 0; i < 100; ++i) {
    const glm::vec2 at = glm::vec2(2.1F, 1) + 0.11F * glm::vec2(i % 10, i / 10);
    EXPECT_TRUE(front(at.x, at.y).Is(Kind::kWindow)) << i;
  }
}

TEST_F(BuildingTest, AProwAndASignStayOutOfTheRoomsBesideThem) {
  scene().mutable_building()->set_roof(v1::Building::DECK);
  scene().mutable_building()->set_sign("The Flying Dutchman");
  AddSpace(-1, {-4000, 0, 24'000, 6000});
  AddSpace(0, {0, 0, 20'000, 6000}, {.doors = {{2, 5000, 900, 0, 2050}}});
  AddSpace(0, {6200, 6200, 9000, 9000});
  Connect("room_2", kOutside, {5450, 6100}, 180);
  const Site site = Built();
  const Probe probe(site);
  EXPECT_NEAR(probe.Send({10, -1, 3.1F}, {1, 0, 0}).at.x, 24, 0.01);
  EXPECT_NEAR(probe.Send({10, -1, 3.1F}, {-1, 0, 0}).at.x, -4, 0.01);
  EXPECT_NEAR(probe.Send({6.3F, 2.4F, 8}, {0, 0, -1}).at.z, 6.2, 0.001);
}

TEST_F(BuildingTest, PitchedRoofsRiseFromTheEavesAndLeaveTheCourtAndTheUpperWindowsClear) {
  AddWings();
  for (const auto roof : {v1::Building::GABLE, v1::Building::HIP}) {
    scene().mutable_building()->set_roof(roof);
    const Site site = Built();
    const Probe probe(site);
    const auto height = [&](float x, float z) { return probe.Down({x, 60, z}).at.y; };
    EXPECT_EQ(probe.Down({0, 60, 0}).piece, nullptr);
    EXPECT_GT(height(-4.5F, -5.5F), height(-4.5F, -7.9F) + 1.5F);
    EXPECT_EQ(height(-7.9F, -5.5F) > height(-4.5F, -7.9F) + 1, roof == v1::Building::GABLE);
    EXPECT_TRUE(probe.Send({-5.5F, 3.95F, 20}, {0, 0, -1}).Is(Kind::kWindow));
  }
}

TEST_F(BuildingTest, ItsSkinHasNoGapBetweenRoomsOrStoreysAndOpensAtTheFrontDoor) {
  for (const int storey : {0, 1}) {
    AddSpace(storey, {0, 0, 4000, 4000}, {.doors = {{2, 1550, 900, 0, 2050}}});
    AddSpace(storey, {4600, 0, 8000, 4000}, {.height = 2300});
  }
  scene().mutable_spaces(2)->mutable_details()->mutable_room()->clear_doors();
  Connect("room_1", kOutside, {2000, 4100}, 180).set_has_door(true);
  const Site site = Built();
  const Probe probe(site);
  Random random(1);
  for (int i = 0; i < 2000; ++i) {
    const Probe::Seen seen =
        probe.Send({random.Uniform(0, 8), random.Uniform(-0.3, 5.2), -5}, {0, 0, 1});
    ASSERT_THAT(seen.piece->category, testing::AnyOf("facade", "string course"));
  }
  EXPECT_EQ(probe.Send({2, 1, 9}, {0, 0, -1}).piece->id, "room_1:door:outside:leaf:1");
  EXPECT_EQ(probe.Down({2, 1, 4.8F}).piece->category, "doorstep");
  EXPECT_EQ(probe.Up({2, 1, 4.8F}).piece->category, "porch");
}

TEST_F(BuildingTest, BridgesAndLinesADoorwayBetweenFloorsThatAreThreeTilesApart) {
  AddSpace(0, {0, 0, 4000, 4000}, {.doors = {{1, 1550, 900, 0, 2050}}});
  AddSpace(0, {4600, 0, 8000, 4000}, {.doors = {{3, 1550, 900, 0, 2050}}});
  Connect("room_1", "room_2", {4300, 2000}, 270);
  const Site site = Built();
  const Probe probe(site);
  EXPECT_NEAR(probe.Send({1, 1, 2}, {1, 0, 0}).at.x, 8, 0.01);
  for (const float x : {4.05F, 4.3F, 4.55F}) {
    EXPECT_NEAR(probe.Down({x, 1, 2}).at.y, 0, 0.01);
    EXPECT_NEAR(probe.Send({x, 1, 2}, {0, 0, 1}).at.z, 2.45, 0.03);
    EXPECT_NEAR(probe.Up({x, 1, 2}).at.y, 2.05, 0.03);
  }
}

TEST_F(BuildingTest, StackedStairsAreBuiltOnceAndLeaveAClimberHeadroomAndElbowRoom) {
  for (int i = 0; i < 12; ++i) {
    Stairs up{.shape = static_cast<Stairs::Shape>(i % 3),
              .turn = i % 4,
              .rise = kRise,
              .mirrored = i >= 6};
    const Point extent = LeastExtent(up.shape, kRise, 900);
    up.area = Turned(Rect::Around({}, extent.x, extent.z), up.turn).Moved({4000, 4000});
    Stairs down = up;
    down.base = -kRise;
    scene().clear_spaces();
    AddSpace(0, {0, 0, 8000, 8000}, {.stairs = {up}});
    AddSpace(1, {0, 0, 8000, 8000}, {.stairs = {down, up}});
    AddSpace(2, {0, 0, 8000, 8000}, {.stairs = {down}});
    const Site site = Built();
    const Probe probe(site);
    EXPECT_EQ(std::ranges::count_if(
                  probe.pieces(),
                  [](const Piece& p) { return p.kind == Kind::kStairs && p.category.empty(); }),
              2);
    for (const Mm base : {0, kRise}) {
      std::vector<Tread> way = TreadsOf(up);
      way.insert(way.begin(), {.walked = FootOf(up).centre()});
      way.push_back({.top = kRise, .walked = HeadOf(up).centre()});
      const auto foot = [&](const Tread& tread) {
        return glm::vec3(Metres(tread.walked.x), Metres(base + tread.top), Metres(tread.walked.z));
      };
      const glm::vec3 waist(0, 0.8F, 0);
      for (const Tread& tread : way) {
        ASSERT_NEAR(probe.Down(foot(tread) + waist).at.y, foot(tread).y, 0.005) << i;
        ASSERT_GT(probe.Up(foot(tread) + waist).at.y, foot(tread).y + 1.95F) << i;
      }
      // Nothing crosses the way on or off.
      for (const auto& [end, turn] :
           {std::pair(way.front(), up.turn), {way.back(), TurnAtHead(up) + 2}}) {
        const glm::vec3 ahead(Forward(turn).x, 0, Forward(turn).z);
        const glm::vec3 from = foot(end) + glm::vec3(0, 0.97F, 0);
        ASSERT_GT(glm::distance(probe.Send(from, ahead).at, from), 0.9F) << i;
      }
    }
    const Point side = Turned(Point{3000, 0}, up.turn);
    const glm::vec3 out(Metres(side.x), 0, Metres(side.z));
    const Probe::Seen rail = probe.Send(glm::vec3(4, 2 * Metres(kRise) + 0.97F, 4) + out, -out);
    EXPECT_EQ(rail.piece->category, "railing") << i;
  }
}

TEST_F(BuildingTest, MarksEveryNodeWithItsSpaceAndStoreyInBothFiles) {
  AddWings();
  request.set_building(true);
  const v1::RenderReply reply = Handler(environment).Render(request).value();
  for (const std::string& hash : {reply.glb(), reply.others(0).hash()}) {
    std::set<std::string> ids;
    std::map<std::string, std::set<int>> storeys;
    for (const tinygltf::Node& node : Parse(*environment.blobs->Get(hash)).nodes) {
      EXPECT_TRUE(ids.insert(Mark(node, "id")).second);
      EXPECT_EQ(node.extras.Get("storey").GetNumberAsInt(),
                Mark(node, "space") == "room_5" ? 1 : 0);
      storeys[Mark(node, "kind")].insert(node.extras.Get("storey").GetNumberAsInt());
    }
    for (const char* kind : {"floor", "wall", "ceiling", "roof"})
      EXPECT_EQ(storeys[kind], (std::set{0, 1})) << kind;
  }
}

TEST_F(BuildingTest, PictureShowsWhatIsOnEachStoreyAndTheRoof) {
  scene().mutable_building()->mutable_roofing()->set_colour("#1030ff");
  request.set_width(320);
  for (const int storey : {-1, 0, 1}) AddSpace(storey, {0, 0, 6000, 5000});
  Place(AddBox({1, 1, 1}, kRed), {3, -2.9, 2}).set_space("room_1");
  Place(AddBox({1, 1, 1}, kGreen), {3, 0, 2}).set_space("room_2");
  const Image picture = Picture();
  for (const int channel : {0, 1, 2}) EXPECT_GT(CountVivid(picture, channel), 50) << channel;
}

TEST_F(BuildingTest, PanelsFitThePictureAndDoNotOverlapForAnyNumberOfStoreys) {
  for (int storey = -kMaxStoreys; storey < kMaxStoreys; ++storey) {
    AddSpace(storey, {0, 0, 20'000, 9000});
    const Panels panels = ArrangePanels(ReadSite(scene()).value(), {1920, 1080});
    std::vector<Panel> all = panels.storeys;
    all.push_back(panels.outside);
    std::vector<Rect> taken;
    for (const auto& [at, size] : all) {
      const Rect rect{at.x, at.y, at.x + size.x, at.y + size.y};
      ASSERT_TRUE((Rect{0, 0, 1920, 1080}.Contains(rect)));
      ASSERT_GT(std::min(size.x, size.y), 150);
      ASSERT_TRUE(
          std::ranges::none_of(taken, [&](const Rect& other) { return other.Overlaps(rect); }));
      taken.push_back(rect);
    }
    ASSERT_EQ(all.size(), scene().spaces_size() + 1);
  }
}

TEST_F(BuildingTest, NamesTheFieldThatIsWrong) {
  using enum absl::StatusCode;
  AddWings();
  scene().mutable_connections(0)->mutable_to()->set_location(kOutside);
  EXPECT_THAT(Check(), FailsWith(kInvalidArgument, "connections[0] leads to \"outside\""));
  scene().mutable_spaces(1)->mutable_details()->set_elevation(1e9);
  EXPECT_THAT(Check(), FailsWith(kInvalidArgument, "spaces[1].details.elevation"));
  scene().mutable_spaces(0)->set_storey(99);
  EXPECT_THAT(Check(), FailsWith(kInvalidArgument, "spaces[0].storey"));
  scene().mutable_building()->mutable_facade()->set_colour("red");
  EXPECT_THAT(Check(), FailsWith(kInvalidArgument, "building.facade.colour"));
}

}  // namespace
}  // namespace diorama::renderer
