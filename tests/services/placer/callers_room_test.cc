#include "common/random.h"
#include "gmock/gmock.h"
#include "tests/services/placer/problems.h"

namespace diorama::placer {
namespace {

// An L or a U, with a door at each end.
void DrawOutline(Random& random, v1::Room& room) {
  const double width = random.Between(60, 90) / 10.0;
  const double depth = random.Between(55, 80) / 10.0;
  const double arm = random.Between(22, 28) / 10.0;
  std::vector<std::pair<double, double>> corners = {{0, 0},     {width, 0},   {width, arm},
                                                    {arm, arm}, {arm, depth}, {0, depth}};
  if (random.Chance(0.4)) {
    corners[2] = {width, depth};
    corners.insert(corners.begin() + 3, {{width - arm, depth}, {width - arm, arm}});
  }
  room.Clear();
  for (const auto& [x, z] : corners) {
    v1::Corner& corner = *room.add_outline();
    corner.set_x(x);
    corner.set_z(z);
  }
  for (const int edge : {1, room.outline_size() - 2}) {
    v1::Opening& door = *room.add_doors();
    door.set_edge(edge);
    door.set_offset(0.5);
    door.set_width(0.9);
  }
}

// Boxes of any size under relations of any kind, which need not be possible.
Sketch Jumble(Random& random) {
  Sketch sketch(random.Uniform(2.5, 7), random.Uniform(2.5, 7));
  if (random.Chance(0.5)) DrawOutline(random, *sketch.request.mutable_room());
  const auto pick = [&](const std::vector<std::string>& among) {
    return among[random.Below(static_cast<int>(among.size()))];
  };
  std::vector<std::string> ids;
  for (int i = random.Between(3, 24); i > 0; --i) {
    const std::string id = "thing_" + std::to_string(i);
    const bool is_small = !ids.empty() && random.Chance(0.35);
    const double scale = is_small ? 0.3 : 1;
    v1::Traits& traits =
        *sketch
             .Add(id, {scale * random.Uniform(0.3, 2), scale * random.Uniform(0.3, 2),
                       scale * random.Uniform(0.3, 1.2)})
             .mutable_traits();
    traits.set_has_front(random.Chance(0.3));
    traits.set_loose(random.Chance(0.15));
    if (is_small)
      sketch.Say(id + " on_top " + (random.Chance(0.7) ? pick(ids) : pick({"wall", "ceiling"})));
    if (!is_small && random.Chance(0.5))
      sketch.Say(id + " next_to " + pick({"wall", "wall", "door"}));
    if (!ids.empty() && random.Chance(0.5)) {
      sketch.Say(id + " " +
                 pick({"next_to", "next_to faces", "in_front_of", "behind", "far_from", "faces"}) +
                 " " + pick(ids));
    }
    ids.push_back(id);
  }
  return sketch;
}

TEST(CallersRoom, AnyProblemGetsASoundLayoutThatAccountsForEverything) {
  for (uint32_t seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Sketch sketch = Jumble(random);
    sketch.request.set_restarts(4);
    sketch.request.set_algorithm(seed % 4 == 0 ? "paper" : "default");
    const v1::Layout layout = sketch.Place();
    EXPECT_GT(layout.placements_size(), 0);
    EXPECT_EQ(layout.placements_size() + layout.unplaced_size(), sketch.request.objects_size());
    EXPECT_EQ(layout.kept_size() + layout.dropped_size(), sketch.request.relations_size());
  }
}

TEST(CallersRoom, APinnedThingStaysPutAndItsGroupComesToIt) {
  Sketch sketch(5, 5);
  Pin(sketch.Add("table", {1.2, 0.75, 1.2}), 3.1234, 0, 2.2, 30);
  sketch.AddKind("chair", {0.46, 0.9, 0.5}, 4);
  sketch.Add("vase", {0.2, 0.3, 0.2});
  sketch.Say("chair next_to faces table");
  sketch.Say("vase on_top table");
  const v1::Layout layout = sketch.Place();

  const v1::Placement table = Find(layout, "table");
  EXPECT_EQ(table.position().x(), 3.1234);
  EXPECT_EQ(table.yaw(), 30);
  EXPECT_EQ(layout.incompleteness(), 0);
  for (const v1::Placement& chair : All(layout, "chair"))
    EXPECT_NEAR(SeenBy(chair, table).x(), 0, 0.01);
}

TEST(CallersRoom, TheLeastImportantThingGoesAndTheReplySaysWhich) {
  for (const double importance : {0.1, 0.9}) {
    Sketch sketch(2.3, 2.6);
    sketch.Add("bed", {1.4, 0.6, 2}).set_importance(importance);
    sketch.Add("piano", {1.4, 0.6, 2}).set_importance(1 - importance);
    const v1::Layout layout = sketch.Place();
    ASSERT_EQ(layout.unplaced_size(), 1);
    EXPECT_EQ(layout.unplaced(0).id(), importance < 0.5 ? "bed" : "piano");
    EXPECT_EQ(layout.unplaced(0).reason(), "no room on the floor");
  }
}

TEST(CallersRoom, WithNoSizeTheRoomFitsWhatItHolds) {
  const auto area_for = [](int tables) {
    Sketch sketch(0, 0);
    sketch.AddKind("table", {1.6, 0.75, 0.9}, tables);
    sketch.AddKind("chair", {0.46, 0.9, 0.5}, 4, "table");
    sketch.Say("chair next_to faces table");
    const v1::Layout layout = sketch.Place();
    EXPECT_EQ(layout.incompleteness(), 0);
    EXPECT_EQ(layout.room().doors_size(), 1);
    return layout.room().width() * layout.room().depth();
  };
  EXPECT_LT(area_for(1), 20);
  EXPECT_THAT(area_for(8), testing::AllOf(testing::Gt(40), testing::Lt(100)));
}

}  // namespace
}  // namespace diorama::placer
