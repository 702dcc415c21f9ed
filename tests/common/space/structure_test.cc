#include "common/random.h"
#include "common/space/built_room.h"
#include "common/space/cover.h"
#include "common/space/stairs.h"
#include "gtest/gtest.h"

namespace diorama {
namespace {

bool IsIn(Point point, const std::vector<Rect>& rects) {
  return std::ranges::any_of(rects, [&](const Rect& rect) { return rect.Contains(point); });
}

TEST(Stairs, OfAnyShapeClimbEvenlyFromTheirFootToTheirHeadWithinTheirArea) {
  Random random(1);
  for (int i = 0; i < 300; ++i) {
    Stairs stairs{.shape = static_cast<Stairs::Shape>(i % 3),
                  .turn = random.Below(4),
                  .base = random.Between(-3000, 0),
                  .rise = random.Between(2200, 5000),
                  .mirrored = random.Chance(0.5)};
    const Point extent = LeastExtent(stairs.shape, stairs.rise, random.Between(800, 1400));
    stairs.area = Turned(Rect{0, 0, extent.x, extent.z}, stairs.turn).Moved({7000, -300});
    const std::vector<Tread> treads = TreadsOf(stairs);
    Mm y = stairs.base;
    Point at = treads.front().walked;
    for (const Tread& tread : treads) {
      EXPECT_GT(tread.top, y);
      EXPECT_LE(tread.top - std::exchange(y, tread.top), kHighestRiser + 1);
      EXPECT_LE(Distance(std::exchange(at, tread.walked), tread.walked), 1300);
      EXPECT_GT(SignedArea(tread.outline), 0);
      EXPECT_TRUE(IsInside(tread.walked, tread.outline));
      for (const Point corner : tread.outline) EXPECT_TRUE(stairs.area.Grown(1).Contains(corner));
    }
    EXPECT_LE(stairs.top() - y, kHighestRiser + 1);
    EXPECT_LE(SquaredGap(HeadOf(stairs), treads.back().walked), Squared(extent.z / 4 + kGoing));
    for (const Rect& end : {FootOf(stairs), HeadOf(stairs)}) {
      EXPECT_FALSE(end.Overlaps(stairs.area));
      EXPECT_EQ(SquaredGap(end, stairs.area), 0);
    }
  }
}

TEST(Cover, TakesInAllOfOneSideOfAnOutlineAndOnlyASliverOfTheOther) {
  const Outline outline = {{1000, 0}, {8000, 2000}, {4000, 3000}, {6000, 7000}, {0, 5000}};
  const BuiltRoom room({.width = 8000, .depth = 7000, .height = 2600, .outline = outline});
  const std::vector<Rect> inside = CoverInside(outline);
  Random random(1);
  for (int i = 0; i < 3000; ++i) {
    const Point at{random.Between(0, 8000), random.Between(0, 7000)};
    EXPECT_TRUE(IsIn(at, IsInside(at, outline) ? inside : room.voids()));
    if (room.Encloses(Body({at}, {300, 1, 300}))) {
      EXPECT_FALSE(IsIn(at, room.voids()));
    }
  }
  for (const Wall& wall : room.walls()) {
    const Size size{1000, 800, 400};
    EXPECT_TRUE(room.Encloses(Body(wall.Backing(wall.length / 2, 0, size), size)));
    EXPECT_FALSE(room.Encloses(Body(wall.Backing(wall.length / 2, 0, {1000, 800, 360}), size)));
  }
}

TEST(BuiltRoom, KnowsEachLevelAndWhereAWalkerCannotCrossFromOneToAnother) {
  using enum Feature::Kind;
  const BuiltRoom room({.width = 8000,
                        .depth = 10'000,
                        .height = 6000,
                        .features = {{kStage, {0, 0, 8000, 3000}, 540},
                                     {kTier, {0, 6000, 8000, 10'000}, 180},
                                     {kGallery, {0, 8000, 8000, 10'000}, 2800}},
                        .stairs = {{.area = {0, 3000, 1000, 3510}, .turn = 2, .rise = 540}}});
  EXPECT_EQ(room.LevelUnder({1000, 1000, 2000, 3000}), 540);
  EXPECT_EQ(room.LevelUnder({1000, 2900, 2000, 3900}), std::nullopt);
  EXPECT_EQ(room.LevelAt({4000, 9000}), 180);
  EXPECT_EQ(room.LevelAt({4000, 9000}, 2800), 2800);
  EXPECT_TRUE(IsIn({4000, 3000}, room.ground().barriers));
  EXPECT_FALSE(IsIn({500, 3000}, room.ground().barriers));
  EXPECT_FALSE(IsIn({4000, 6000}, room.ground().barriers));
  EXPECT_TRUE(IsIn({4000, 8000}, room.gallery().barriers));
  EXPECT_EQ(room.ground().landings.size(), 2);
}

}  // namespace
}  // namespace diorama
