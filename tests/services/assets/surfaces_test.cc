#include "services/assets/geometry/surfaces.h"

#include "gmock/gmock.h"
#include "services/assets/geometry/free_space.h"
#include "tests/services/assets/samples.h"

namespace diorama::assets {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::FloatNear;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAre;

auto At(float height, float headroom) {
  return AllOf(Field(&Surface::height, FloatNear(height, 1e-4F)),
               Field(&Surface::headroom, FloatNear(std::max(headroom - 0.011F, 0.0F), 1e-4F)));
}

auto Sized(float width, float depth) {
  return AllOf(Field(&Surface::width, FloatNear(width, 0.025F)),
               Field(&Surface::depth, FloatNear(depth, 0.025F)));
}

// A metre wide and high, with a floor, a middle board and a top.
std::vector<Box> Shelves() {
  return {{{-0.5, 0, -0.2}, {-0.48, 1, 0.2}},    {{0.48, 0, -0.2}, {0.5, 1, 0.2}},
          {{-0.5, 0, -0.2}, {0.5, 1, -0.19}},    {{-0.5, 0, -0.2}, {0.5, 0.08, 0.2}},
          {{-0.5, 0.5, -0.2}, {0.5, 0.52, 0.2}}, {{-0.5, 0.98, -0.2}, {0.5, 1, 0.2}}};
}

TEST(Surfaces, OfABoxAreItsWholeTopAndNothingInside) {
  EXPECT_THAT(FindSurfaces(MeshOfBoxes({{{-0.3, 0, -0.2}, {0.3, 0.5, 0.2}}})),
              ElementsAre(AllOf(At(0.5, 0), Field(&Surface::width, FloatNear(0.598, 1e-4)))));
}

TEST(Surfaces, IncludeEachBoardWithItsHeadroom) {
  EXPECT_THAT(FindSurfaces(MeshOfBoxes(Shelves())),
              ElementsAre(At(1, 0), AllOf(At(0.52, 0.46), Sized(0.95, 0.38)), At(0.08, 0.42)));
}

TEST(Surfaces, AreSplitAtADivider) {
  std::vector<Box> boxes = Shelves();
  boxes.push_back({{-0.01, 0.52, -0.2}, {0.01, 0.98, 0.2}});
  const auto half = AllOf(At(0.52, 0.46), Sized(0.46, 0.38));
  EXPECT_THAT(FindSurfaces(MeshOfBoxes(boxes)),
              UnorderedElementsAre(At(1, 0), half, half, At(0.08, 0.42)));
}

TEST(Surfaces, LeaveOutBoardsBehindDoorsUnlessThoseAreGlass) {
  Mesh cupboard = MeshOfBoxes(Shelves());
  cupboard.parts.push_back(MeshOfBoxes({{{-0.5, 0, 0.19}, {0.5, 1, 0.2}}}).parts[0]);
  EXPECT_THAT(FindSurfaces(cupboard), ElementsAre(At(1, 0)));
  cupboard.parts.back().material.colour.a = 0.2F;
  EXPECT_THAT(FindSurfaces(cupboard), Contains(At(0.52, 0.46)));
}

TEST(Surfaces, StartWithADesksTopAndNotItsHutch) {
  const Mesh desk = MeshOfBoxes({{{-0.7, 0, -0.35}, {0.7, 0.75, 0.35}},
                                 {{-0.7, 0.75, -0.35}, {0.7, 1.2, -0.34}},
                                 {{-0.7, 1.2, -0.35}, {0.7, 1.22, -0.1}}});
  EXPECT_THAT(FindSurfaces(desk),
              ElementsAre(AllOf(At(0.75, 0), Sized(1.4, 0.44)), At(1.22, 0), At(0.75, 0.45)));
}

TEST(Surfaces, LeaveOutASinksBasinAndTap) {
  const Mesh sink = MeshOfBoxes({{{-0.6, 0, -0.3}, {0.6, 0.7, 0.3}},
                                 {{-0.6, 0.7, -0.3}, {0, 0.9, 0.3}},
                                 {{0, 0.7, -0.3}, {0.6, 0.9, -0.24}},
                                 {{0, 0.7, 0.26}, {0.6, 0.9, 0.3}},
                                 {{0.56, 0.7, -0.3}, {0.6, 0.9, 0.3}},
                                 {{0.28, 0.9, -0.29}, {0.32, 1.15, -0.25}}});
  EXPECT_THAT(FindSurfaces(sink), ElementsAre(AllOf(At(0.9, 0), Sized(0.6, 0.6))));
}

TEST(Surfaces, DoNotBridgeAGapThatAFootCouldDropInto) {
  const Mesh slats = MeshOfBoxes(
      {{{-0.5, 0.4, -0.2}, {0.5, 0.42, -0.003}}, {{-0.5, 0.4, 0.003}, {0.5, 0.42, 0.2}}});
  EXPECT_THAT(FindSurfaces(slats), AllOf(Not(IsEmpty()), Each(Sized(1, 0.19))));
}

TEST(Surfaces, IncludeAMattressThatIsNearlyLevelButNoSlope) {
  const auto tilted = [](float rise) {
    Mesh mesh = MeshOfBoxes({{{-0.5, 0, -1}, {0.5, 0.5, 1}}});
    for (glm::vec3& point : mesh.parts[0].positions) point.y += point.z > 0 ? rise : 0;
    return FindSurfaces(mesh);
  };
  EXPECT_THAT(tilted(0.015F), ElementsAre(AllOf(At(0.51, 0), Sized(1, 2))));
  EXPECT_THAT(tilted(0.5F), IsEmpty());
}

std::vector<Surface> FreeSpaceOf(const std::vector<Box>& boxes) {
  const Mesh mesh = MeshOfBoxes(boxes);
  return FindFreeSpace(SpanGrid(mesh), FindSurfaces(mesh));
}

TEST(FreeSpace, OfADeskIsItsKneeholeAndOfAChestNothing) {
  const Box top{{-0.7, 0.7, -0.3}, {0.7, 0.75, 0.3}};
  EXPECT_THAT(
      FreeSpaceOf({top, {{-0.7, 0, -0.3}, {-0.66, 0.7, 0.3}}, {{0.3, 0, -0.3}, {0.7, 0.7, 0.3}}}),
      ElementsAre(AllOf(Sized(0.95, 0.6), Field(&Surface::height, 0),
                        Field(&Surface::x, FloatNear(-0.18, 0.01)),
                        Field(&Surface::headroom, FloatNear(0.695, 0.005)))));
  EXPECT_THAT(FreeSpaceOf({{{-0.7, 0, -0.3}, {0.7, 0.75, 0.3}}}), IsEmpty());
}

TEST(FreeSpace, OfAChairIsOverItsSeatAsFarAsItsArms) {
  std::vector<Box> chair = {{{-0.25, 0, -0.25}, {0.25, 0.45, 0.25}},
                            {{-0.25, 0.45, -0.25}, {0.25, 1, -0.2}}};
  const auto low = [](float height, float depth) {
    return AllOf(Sized(0, depth), Field(&Surface::height, FloatNear(height, 1e-4F)));
  };
  EXPECT_THAT(FreeSpaceOf(chair), ElementsAre(low(0.45, 0.44)));
  chair.push_back({{0.22, 0.45, -0.2}, {0.25, 0.66, 0.1}});
  EXPECT_THAT(FreeSpaceOf(chair), ElementsAre(low(0.45, 0.14), low(0.66, 0.44)));
}

}  // namespace
}  // namespace diorama::assets
