#include "common/space/room.h"

#include "common/space/room_message.h"
#include "gtest/gtest.h"
#include "tests/support/status_matchers.h"

namespace diorama {
namespace {

const Outline kLShape = {{0, 0}, {7000, 0}, {7000, 3000}, {4000, 3000}, {4000, 6000}, {0, 6000}};

TEST(Outline, RectanglesJoinIntoOneThatStartsInTheNorthWest) {
  const std::vector<Rect> floor = {{0, 3000, 4000, 6000}, {0, 0, 7000, 3000}};
  EXPECT_EQ(OutlineOf(floor), kLShape);
  EXPECT_EQ(SignedArea(kLShape), 33'000'000);
  EXPECT_TRUE(IsInside({3900, 5000}, kLShape));
  EXPECT_FALSE(IsInside({4100, 5000}, kLShape));
}

TEST(Outline, IsSimpleUnlessItCrossesTouchesOrDoublesBack) {
  EXPECT_TRUE(IsSimple(kLShape));
  EXPECT_TRUE(IsSimple({{0, 0}, {2000, 0}, {4000, 0}, {4000, 3000}, {1000, 4000}}));
  EXPECT_FALSE(IsSimple({{0, 0}, {4000, 4000}, {4000, 0}, {0, 4000}}));
  EXPECT_FALSE(IsSimple({{0, 0}, {2000, 0}, {2000, 4000}, {4000, 4000}, {4000, 2000}, {0, 2000}}));
  EXPECT_FALSE(IsSimple({{0, 0}, {5000, 0}, {4000, 0}, {4000, 3000}, {0, 3000}}));
  EXPECT_FALSE(IsSimple({{0, 0}, {1000, 0}, {2000, 0}}));
}

TEST(Room, EachWallFacesTheFloorWhicheverWayTheCornersRunAndAtAnyAngle) {
  for (Outline outline : {kLShape, Outline{{0, 0}, {6000, 1000}, {5000, 5000}, {1000, 4000}}}) {
    for (int pass = 0; pass < 2; ++pass, std::ranges::reverse(outline)) {
      const Room room({7000, 6000, 2500, outline});
      for (const Wall& wall : room.walls()) {
        EXPECT_TRUE(IsInside(wall.frame.ToRoom(Point{wall.length / 2, 50}), outline));
        EXPECT_FALSE(IsInside(wall.frame.ToRoom(Point{wall.length / 2, -50}), outline));
      }
    }
  }
}

TEST(Room, AnOpeningsOffsetRunsFromTheLowEndOfEachSide) {
  StatedRoom stated{5, 4, 2.5};
  for (const char* side : kSideNames)
    stated.doors.push_back({.wall = side, .offset = 0.5, .width = 1});
  const Room room(CheckRoom(stated).value());
  const std::vector<Point> middles = {{1000, 0}, {5000, 1000}, {1000, 4000}, {0, 1000}};
  for (size_t i = 0; i < kSides.size(); ++i) {
    EXPECT_EQ(room.doors()[i].body.pose.at, middles[i]);
    EXPECT_EQ(room.doors()[i].body.pose.turn, Inward(kSides[i]));
    EXPECT_EQ(room.doors()[i].body.size.height, kDoorHeight);
  }
  stated.windows.push_back({.wall = "NORTH", .offset = 1.4, .width = 1});
  EXPECT_THAT(CheckRoom(stated),
              FailsWith(absl::StatusCode::kInvalidArgument, "room.windows[0] overlaps"));
}

}  // namespace
}  // namespace diorama
