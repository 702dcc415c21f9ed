#include <algorithm>
#include <cmath>

#include "services/renderer/shell/blocks.h"
#include "services/renderer/shell/parts.h"

namespace diorama::renderer {
namespace {

// All in metres.
constexpr float kLining = 0.015F;
constexpr float kSash = 0.04F;
constexpr float kSashWidth = 0.62F;  // About; the sashes share the opening equally.
constexpr float kPaneHeight = 0.65F;
constexpr float kBarSpacing = 0.13F;

int Divisions(float length, float usual) {
  return std::max(1, static_cast<int>(std::lround(length / usual)));
}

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

}  // namespace

Mesh BuildWindow(const Hole& opening, float thickness, const Palette& palette,
                 const Texture* view) {
  const std::string& style = palette.look.window;
  Blocks blocks;
  const float half = (opening.end - opening.start) / 2;
  const float depth = -0.65F * thickness;
  const glm::vec3 low(-half, opening.bottom, depth - 0.02F);
  const glm::vec3 high(half, opening.top, depth + 0.02F);
  blocks.AddFrame(palette.trim, {low.x - kCasing, low.y - kCasing, -thickness - kProud},
                  {high.x + kCasing, high.y + kCasing, kProud}, kCasing + kLining);

  const bool clear = palette.pane.material.texture.empty();
  const Texture& pane = clear && view != nullptr ? *view : palette.pane;
  // A whole number of roundels fits a stained window. Other patterns are at their real size.
  glm::vec2 repeats = clear ? glm::vec2(1) : glm::vec2(high - low) / pane.metres;
  if (style == "stained") {
    repeats.x = static_cast<float>(Divisions(repeats.x, 1));
    repeats.y = static_cast<float>(Divisions(high.y - low.y, 2 * half / repeats.x));
  }
  blocks.AddQuad(pane,
                 {{{low.x, low.y, depth},
                   {high.x, low.y, depth},
                   {high.x, high.y, depth},
                   {low.x, high.y, depth}}},
                 {{{0, repeats.y}, repeats, {repeats.x, 0}, {0, 0}}});

  if (style == "barred") {
    AddBars(blocks, palette.iron, low, high);
  } else if (style == "stained" || style == "stars") {
    blocks.AddFrame(palette.iron, low, high, kSash);
  } else {
    AddSashes(blocks, palette.trim, low, high, clear);
  }
  return std::move(blocks).Finish();
}

}  // namespace diorama::renderer
