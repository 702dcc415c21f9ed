#include <algorithm>
#include <cmath>
#include <numbers>

#include "glm/geometric.hpp"
#include "services/renderer/shell/parts.h"
#include "services/renderer/view_out.h"

namespace diorama::renderer {
namespace {

// All in metres.
constexpr float kLining = 0.015F;
constexpr float kSash = 0.04F;
constexpr float kSashWidth = 0.62F;  // About; the sashes share the opening equally.
constexpr float kPaneHeight = 0.65F;
constexpr float kBarSpacing = 0.13F;
constexpr float kMullionSpacing = 1.25F;
constexpr float kShopPane = 2.0F;
constexpr float kTransomLight = 0.45F;
constexpr float kDoorHead = 2.1F;
constexpr float kLowestHopper = 1.75F;

using OpeningKind = OpeningPlan::Kind;

void AddSashes(Blocks& blocks, const Texture& frame, glm::vec3 low, glm::vec3 high, bool bars) {
  const glm::vec3 size = high - low;
  const int across = Divisions(size.x, kSashWidth);
  for (int i = 0; i < across; ++i) {
    blocks.AddFrame(frame, {low.x + size.x * i / across, low.y, low.z},
                    {low.x + size.x * (i + 1) / across, high.y, high.z}, kSash);
  }
  const int down = bars ? Divisions(size.y, kPaneHeight) : 1;
  for (int i = 1; i < down; ++i) {
    const float y = low.y + size.y * i / down;
    blocks.Add(frame, {low.x, y - 0.012F, low.z + 0.005F}, {high.x, y + 0.012F, high.z - 0.005F});
  }
}

void AddBars(Blocks& blocks, const Texture& iron, glm::vec3 low, glm::vec3 high) {
  const int gaps = Divisions(high.x - low.x, kBarSpacing);
  for (int i = 1; i < gaps; ++i) {
    const float x = low.x + (high.x - low.x) * i / gaps;
    blocks.Add(iron, {x - 0.012F, low.y, -0.04F}, {x + 0.012F, high.y, -0.016F});
  }
  const float middle = (low.y + high.y) / 2;
  blocks.Add(iron, {low.x, middle - 0.015F, -0.045F}, {high.x, middle + 0.015F, -0.011F});
}

// Large panes between mullions, under a transom.
void AddMullions(Blocks& blocks, const Texture& frame, glm::vec3 low, glm::vec3 high,
                 bool is_shop) {
  const float bar = is_shop ? 0.06F : kSash;
  blocks.AddFrame(frame, low, high, bar);
  const auto upright = [&](int count, float bottom) {
    for (int i = 1; i < count; ++i) {
      const float x = low.x + (high.x - low.x) * i / count;
      blocks.Add(frame, {x - bar / 2, bottom, low.z}, {x + bar / 2, high.y - bar, high.z},
                 Mapping::kUpright);
    }
  };
  const int panes = Divisions(high.x - low.x, is_shop ? kShopPane : kMullionSpacing);
  upright(panes, low.y + bar);
  const float transom = is_shop ? high.y - kTransomLight : kDoorHead;
  if (transom < low.y + kTransomLight || transom > high.y - kTransomLight / 2) return;
  blocks.Add(frame, {low.x, transom - bar / 2, low.z - kFilm},
             {high.x, transom + bar / 2, high.z + kFilm});
  if (is_shop) upright(4 * panes, transom);
}

Region Rounded(glm::vec2 low, glm::vec2 high, float radius) {
  constexpr int kQuarter = 5;  // Sides.
  Ring ring;
  for (int corner = 0; corner < 4; ++corner) {
    const glm::vec2 centre(corner % 3 == 0 ? high.x - radius : low.x + radius,
                           corner < 2 ? high.y - radius : low.y + radius);
    for (int i = 0; i <= kQuarter; ++i) {
      const float angle = std::numbers::pi_v<float> / 2 * (corner + 1.0F * i / kQuarter);
      ring.push_back(centre + radius * glm::vec2(std::cos(angle), std::sin(angle)));
    }
  }
  return {{std::move(ring)}};
}

// A vehicle's pane has round corners and a rubber seal, and a long one has a hopper at its top.
void AddSeal(Blocks& blocks, const Palette& palette, glm::vec3 low, glm::vec3 high, float thickness,
             bool has_hopper) {
  constexpr float kSeal = 0.035F;
  constexpr float kRadius = 0.12F;
  const glm::vec2 from(low);
  const glm::vec2 to(high);
  const float radius = std::min({kRadius, (to.x - from.x) / 3, (to.y - from.y) / 3});
  blocks.AddPlate(
      palette.iron,
      Rounded(from - kSeal, to + kSeal, radius) - Rounded(from + 0.004F, to - 0.004F, radius),
      -thickness - kProud, kProud);
  if (!has_hopper) return;
  const float bar = high.y - 0.24F;
  blocks.Add(palette.steel, {low.x, bar, low.z}, {high.x, bar + 0.025F, high.z});
  blocks.Add(palette.steel, {-0.012F, bar, low.z}, {0.012F, high.y, high.z});
}

void AddPane(Blocks& blocks, const Texture& pane, const Region& shape, float depth, bool is_clear,
             bool is_stained, float along) {
  const auto [low, high] = shape.Extent();
  const glm::vec2 corner(low.x, high.y);
  const glm::vec2 size = high - low;
  // A whole number of roundels fits a stained window. Other patterns are at their real size.
  glm::vec2 repeats = is_clear ? glm::vec2(1) : size / pane.metres;
  // Each window of a wall frames its own part of the view.
  const float view_width = 1.5F * kViewAspect * size.y;
  if (is_clear) repeats.x = size.x / view_width;
  const glm::vec2 start(is_clear ? (along + low.x) / view_width : 0, 0);
  if (is_stained) {
    repeats.x = static_cast<float>(Divisions(repeats.x, 1));
    repeats.y = static_cast<float>(Divisions(size.y, size.x / repeats.x));
  }
  blocks.AddSheet(pane, shape, [&](glm::vec2 at) {
    return Vertex{{at, depth},
                  (start + (at - corner) * glm::vec2(1, -1) / size * repeats) * pane.metres};
  });
}

}  // namespace

Mesh BuildWindow(const Hole& opening, float thickness, const Palette& palette, const Texture* view,
                 float cut) {
  const std::string& style = palette.look.window;
  const OpeningKind kind = opening.kind;
  Blocks blocks(cut < opening.top ? cut + 2 * kFilm : kUncut);
  const float depth = (style == "sealed" ? -0.25F : -0.65F) * thickness;
  const glm::vec3 low(-opening.width() / 2, opening.bottom, depth - 0.02F);
  const glm::vec3 high(opening.width() / 2, opening.top, depth + 0.02F);
  const Region shape = opening.Shape().Moved({-opening.middle(), 0});
  const bool is_porthole = kind == OpeningKind::kPorthole;
  const bool is_wide = kind == OpeningKind::kGlassWall || kind == OpeningKind::kShopFront;
  const Texture& casing = is_porthole                       ? palette.steel
                          : kind == OpeningKind::kGlassWall ? palette.iron
                                                            : palette.trim;
  const bool is_sealed = style == "sealed";
  if (is_sealed && is_porthole) {
    blocks.AddPlate(palette.trim, shape.Grown(kCasing) - shape.Grown(-kFilm), -thickness - kProud,
                    kProud);
  } else if (is_sealed && kind != OpeningKind::kArch) {
    AddSeal(blocks, palette, low, high, thickness, !is_wide && opening.top > kLowestHopper);
  } else if (is_porthole || kind == OpeningKind::kArch) {
    blocks.AddPlate(casing, shape.Grown(kCasing) - shape.Grown(-kLining), -thickness - kProud,
                    kProud);
  } else {
    blocks.AddFrame(casing, {low.x - kCasing, low.y - kCasing, -thickness - kProud},
                    {high.x + kCasing, high.y + kCasing, kProud}, kCasing + kLining);
  }
  if (kind == OpeningKind::kOpen) return std::move(blocks).Finish();

  const bool is_clear =
      palette.pane.material.texture.empty() || ((is_wide || is_porthole) && style != "stars");
  const Texture& pane = !is_clear                               ? palette.pane
                        : view != nullptr && cut >= opening.top ? *view
                                                                : palette.glass;
  AddPane(blocks, pane, shape, depth, is_clear, !is_clear && style == "stained", opening.middle());

  if (is_sealed) return std::move(blocks).Finish();

  const glm::vec3 springing(high.x, opening.Springing(), high.z);
  if (is_wide) {
    AddMullions(blocks, casing, low, high, kind == OpeningKind::kShopFront);
  } else if (is_porthole || style == "stained" || style == "stars") {
    blocks.AddPlate(palette.iron, shape - shape.Grown(-kSash), low.z, high.z);
  } else if (style == "barred") {
    AddBars(blocks, palette.iron, low, high);
  } else {
    AddSashes(blocks, palette.trim, low, springing, is_clear);
    blocks.Add(palette.trim, {-kSash / 2, springing.y, low.z}, {kSash / 2, high.y, high.z});
  }
  return std::move(blocks).Finish();
}

}  // namespace diorama::renderer
