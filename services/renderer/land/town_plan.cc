#include "services/renderer/land/town_plan.h"

#include <algorithm>
#include <cmath>

#include "glm/common.hpp"

namespace diorama::renderer {
namespace {

// Metres.
constexpr float kHalf = 3.2F;
constexpr float kPavement = 2.4F;
constexpr float kKerb = 0.2F;
constexpr float kBlock = 52;
constexpr float kServes =
    17;  // A side of the site that has its own street this near needs no other.
constexpr float kDash = 2.2F;
constexpr float kCrossing = 3;

}  // namespace

TownPlan::TownPlan(const Land& land, float margin, float reach) {
  for (const v1::Way& way : land.stated.ways()) AddOwn(land, way);
  for (const int axis : {0, 1}) {
    std::vector<Street>& streets = streets_[axis];
    const std::vector<Street> own = streets;
    for (const float side : {-1.0F, 1.0F}) {
      const float edge = (side < 0 ? land.low() : land.high())[axis];
      float out = margin + kHalf + kPavement;
      const auto serves = [&](const Street& it) { return std::abs(it.middle - edge) < kServes; };
      if (std::ranges::any_of(own, serves)) out = 0.7F * kBlock;
      for (int i = 0; out < reach + kBlock; ++i) {
        streets.push_back({edge + side * out, kHalf, kPavement});
        out += kBlock * (1 + 0.18F * textures::Chance(i, axis, land.seed));
      }
    }
    std::ranges::stable_sort(streets, {}, &Street::middle);
  }
}

void TownPlan::AddOwn(const Land& land, const v1::Way& way) {
  if (way.kind() != v1::Way::STREET) return;
  const std::vector<glm::vec3> points = PointsOf(way.course());
  for (const glm::vec3 point : {points.front(), points.back()}) {
    const glm::vec2 end = Level(point);
    const glm::vec2 out = glm::abs(end - glm::clamp(end, land.low() + 1.0F, land.high() - 1.0F));
    if (out == glm::vec2(0)) continue;
    const int axis = out.x > out.y ? 1 : 0;
    const auto is_it = [&](const Street& it) { return std::abs(it.middle - end[axis]) < kServes; };
    if (std::ranges::any_of(streets_[axis], is_it)) continue;
    streets_[axis].push_back({end[axis], static_cast<float>(way.width() / 2),
                              way.pavement() > 0 ? static_cast<float>(way.pavement()) : kPavement});
    road_ = land.covers.Nearest(end).first;
  }
}

TownPlan::Use TownPlan::At(glm::vec2 at) const {
  if (empty()) return Use::kBlock;
  // From the middle of the nearest street of each way, and from its kerb.
  glm::vec2 off(0);
  glm::vec2 gap(0);
  bool is_paved = false;
  for (const int axis : {0, 1}) {
    const std::vector<Street>& streets = streets_[axis];
    auto near = std::ranges::lower_bound(streets, at[axis], {}, &Street::middle);
    if (near == streets.end() ||
        (near != streets.begin() && at[axis] - near[-1].middle < near->middle - at[axis]))
      --near;
    off[axis] = std::abs(at[axis] - near->middle);
    gap[axis] = off[axis] - near->half;
    is_paved |= gap[axis] < near->pavement;
  }
  const int across = gap.x < gap.y ? 0 : 1;
  const int along = 1 - across;
  if (gap[across] > kKerb) return is_paved ? Use::kPavement : Use::kBlock;
  if (gap[across] > 0) return Use::kKerb;
  const bool is_painted =
      gap[along] > 2 * kCrossing
          ? off[across] < 0.07F && glm::fract(at[along] / (2 * kDash)) < 0.5F
          : gap[along] > 0.6F && gap[along] < kCrossing && glm::fract(at[across]) < 0.5F;
  return is_painted ? Use::kPaint : Use::kRoad;
}

}  // namespace diorama::renderer
