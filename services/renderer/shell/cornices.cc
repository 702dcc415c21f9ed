#include <algorithm>
#include <array>

#include "glm/geometric.hpp"
#include "services/renderer/shell/parts.h"

namespace diorama::renderer {
namespace {

// Out from the wall and down from the ceiling, in metres, from its foot up.
constexpr std::array<glm::vec2, 7> kProfile = {{{0, 0.13F},
                                                {0.014F, 0.13F},
                                                {0.014F, 0.1F},
                                                {0.032F, 0.055F},
                                                {0.075F, 0.025F},
                                                {0.075F, kFilm},
                                                {0, kFilm}}};
constexpr float kDrop = kProfile[0].y;
constexpr float kReach = kProfile[5].x;
constexpr float kLowestCeiling = 2.39F;  // Metres. A cabin has none.
constexpr float kShortest = 0.2F;        // Metres.

// Whether a thing is where a cornice would be. One with gaps would look worse than none.
bool IsInTheWay(const Space& space, float bottom) {
  return std::ranges::any_of(space.tall, [&](const Bounds& thing) {
    if (thing.high.y <= bottom || thing.low.y >= bottom + kDrop) return false;
    constexpr float kClear = kReach + kProud;  // So that the two never touch.
    const Region around = Region::Box(Level(thing.low) - kClear, Level(thing.high) + kClear);
    return !(around - space.plan.region).empty();
  });
}

// The stretches of `wall` that have no stairs, and no opening that comes up to `bottom`.
std::vector<Segment> FreeStretches(const Space& space, const WallFace& wall, float bottom) {
  const glm::vec2 out = wall.inward() * (kReach / 2);
  Region taken;
  for (const Stairs& stairs : space.plan.stairs) {
    if (LeavesUpward(space.plan, stairs)) taken.Add(Region::Of(stairs.area.Grown(ToMm(kReach))));
  }
  for (const Hole& hole : wall.holes) {
    if (hole.top > bottom) {
      taken.Add(Region::Strip(Level(wall.At(hole.start, 0, 0)), Level(wall.At(hole.end, 0, 0)),
                              2 * kReach));
    }
  }
  if (taken.empty()) return {{wall.start + out, wall.end() + out}};
  return (Region::Strip(wall.start, wall.end(), 2 * kReach) - taken)
      .Clip(wall.start + out, wall.end() + out);
}

}  // namespace

void AddCornice(const Space& space, const WallFace& wall, float top, Blocks& blocks) {
  const Palette& palette = *space.palette;
  if (!palette.cornice || space.plan.ceiling.shape != Ceiling::Shape::kFlat || top < kLowestCeiling)
    return;
  if (IsInTheWay(space, top - kDrop)) return;
  for (const auto& [from, to] : FreeStretches(space, wall, top - kDrop)) {
    const float start = glm::dot(from - wall.start, wall.along);
    const float end = glm::dot(to - wall.start, wall.along);
    if (end - start < kShortest) continue;
    // Two that meet in a hollow corner run into each other, and round a jutting one are mitred.
    std::vector<glm::vec3> first;
    std::vector<glm::vec3> last;
    for (const glm::vec2 at : kProfile) {
      const std::array<float, 2> mitres = MitresOf(wall, at.x);
      const float before = start < kProud ? std::min(mitres[0], 0.0F) : 0;
      const float after = end > wall.length - kProud ? std::min(mitres[1], 0.0F) : 0;
      first.push_back(wall.At(start + before, top - at.y, at.x));
      last.push_back(wall.At(end - after, top - at.y, at.x));
    }
    for (size_t i = 0; i + 1 < kProfile.size(); ++i) {
      blocks.AddPolygon(palette.trim, {first[i], last[i], last[i + 1], first[i + 1]});
    }
    // Its ends are fans from the corner, which sees all of the profile.
    for (size_t i = 0; i + 2 < kProfile.size(); ++i) {
      blocks.AddPolygon(palette.trim, {first.back(), first[i], first[i + 1]});
      blocks.AddPolygon(palette.trim, {last.back(), last[i + 1], last[i]});
    }
  }
}

}  // namespace diorama::renderer
