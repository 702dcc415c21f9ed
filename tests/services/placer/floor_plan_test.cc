#include "services/placer/floor_plan/floor_plan.h"

#include <set>

#include "common/random.h"
#include "gtest/gtest.h"

namespace diorama::placer::floor_plan {
namespace {

// Whether the opening fills the wall between the room and one of `floors`.
bool Joins(const Doorway& doorway, const Rect& room, const std::vector<Rect>& floors) {
  const Rect& opening = doorway.opening;
  const auto tiles_beyond = [&](Side side, const Rect& floor) {
    const Rect shared = Intersection(Beyond(opening, side, 0, kDoorWidth, 0, 1), floor);
    return shared.empty() ? 0 : shared.area();
  };
  int64_t outside = 0;
  for (const Rect& floor : floors) outside += tiles_beyond(doorway.side, floor);
  return tiles_beyond(Opposite(doorway.side), room) == kDoorWidth && outside == kDoorWidth;
}

void ExpectSound(const FloorPlan& plan, const std::vector<Pair>& pairs) {
  std::vector<std::vector<Rect>> spaces;
  for (const Rect& room : plan.rooms) spaces.push_back({room});
  ASSERT_EQ(plan.ways.size(), pairs.size());
  for (size_t i = 0; i < pairs.size(); ++i) {
    const Way& way = plan.ways[i];
    const Rect& from = plan.rooms[pairs[i].first];
    const Rect& to = plan.rooms[pairs[i].second];
    if (way.kind == Way::Kind::kAdjoining) {
      EXPECT_TRUE(Joins(way.from, from, {to}) && Joins(way.to, to, {from})) << i;
    } else if (way.kind == Way::Kind::kCorridor) {
      EXPECT_TRUE(Joins(way.from, from, way.corridor) && Joins(way.to, to, way.corridor)) << i;
      spaces.push_back(way.corridor);
    }
  }
  for (size_t a = 0; a < spaces.size(); ++a) {
    for (const Rect& floor : spaces[a]) {
      EXPECT_TRUE((Rect{0, 0, plan.size.width, plan.size.depth}.Contains(floor.Grown(1))));
      for (size_t b = 0; b < a; ++b) {
        for (const Rect& other : spaces[b])
          EXPECT_FALSE(floor.Grown(1).Overlaps(other)) << a << " " << b;
      }
    }
  }
}

TEST(FloorPlan, RandomGraphsGetWallsBetweenAllFloorsAndAWayForEachConnection) {
  for (int seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    std::vector<RoomSize> sizes(random.Between(1, 14));
    for (RoomSize& size : sizes)
      size = {random.Between(4, 24), random.Between(4, 24), random.Chance(0.3)};
    std::set<Pair> pairs;
    for (int room = 1; room < std::ssize(sizes); ++room) {
      for (int way = random.Below(3); way > 0; --way) pairs.emplace(random.Below(room), room);
    }
    const std::vector<Pair> connections(pairs.begin(), pairs.end());
    ExpectSound(PlanFloor(sizes, connections, seed), connections);
  }
}

TEST(FloorPlan, AChainOfRoomsNeedsNoCorridor) {
  const std::vector<Pair> chain = {{0, 1}, {1, 2}, {2, 3}, {3, 4}};
  for (const Way& way : PlanFloor(std::vector<RoomSize>(5, {12, 10}), chain, 1).ways) {
    EXPECT_EQ(way.kind, Way::Kind::kAdjoining);
  }
}

TEST(FloorPlan, FiveRoomsThatAllConnectNeedAPassage) {
  std::vector<Pair> all;
  for (int a = 0; a < 5; ++a) {
    for (int b = 0; b < a; ++b) all.emplace_back(b, a);
  }
  const FloorPlan plan = PlanFloor(std::vector<RoomSize>(5, {12, 10}), all, 1);
  ExpectSound(plan, all);
  EXPECT_GE(std::ranges::count(plan.ways, Way::Kind::kPassage, &Way::kind), 1);
}

TEST(FloorPlan, AStatedRoomIsNeitherTurnedNorGrownForItsNeighbours) {
  const std::vector<Pair> star = {{0, 1}, {0, 2}, {0, 3}};
  for (int seed = 0; seed < 8; ++seed) {
    const FloorPlan plan =
        PlanFloor({{8, 10, true}, {30, 30}, {30, 30}, {7, 50, true}}, star, seed);
    EXPECT_EQ(std::pair(plan.rooms[0].width(), plan.rooms[0].depth()), std::pair(8, 10));
    EXPECT_EQ(std::pair(plan.rooms[3].width(), plan.rooms[3].depth()), std::pair(7, 50));
  }
}

}  // namespace
}  // namespace diorama::placer::floor_plan
