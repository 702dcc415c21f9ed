#include <algorithm>
#include <cmath>
#include <deque>
#include <numbers>

#include "common/mesh/colour.h"
#include "common/mesh/text_image.h"
#include "common/space/room_message.h"
#include "glm/geometric.hpp"
#include "services/renderer/shell/blocks.h"
#include "services/renderer/shell/parts.h"

namespace diorama::renderer {
namespace {

constexpr float kLineWidth = 0.06F;   // Metres.
constexpr float kCourtShare = 0.82F;  // Of each side of the floor; the rest is run-off.
constexpr int kArcSteps = 24;         // In half a circle.
constexpr float kMarkSide = 0.7F;     // Metres.
constexpr int kMarkPixels = 96;
// Metres that the floor runs on under the walls, so that rounding leaves nothing that stands flush
// with one over its edge.
constexpr glm::vec3 kTuck(0.001F, 0, 0.001F);

// The lines of a ball court, as large as fits on `floor`.
void PaintCourt(const Bounds& floor, const Texture& paint, Blocks& blocks) {
  const glm::vec2 centre = Level(floor.centre());
  const glm::vec2 half = Level(floor.size()) / 2.0F * kCourtShare;
  const float length = std::max(half.x, half.y);
  const float width = std::min(half.x, half.y);
  for (const float end : {-1.0F, 1.0F}) {
    // Points are (toward this end, across).
    const auto line = [&](glm::vec2 from, glm::vec2 to) {
      const glm::vec2 along = glm::normalize(to - from) * (kLineWidth / 2);
      const glm::vec2 across(along.y, -along.x);
      const auto on_floor = [&](glm::vec2 p) {
        const glm::vec2 at = centre + end * (half.x > half.y ? p : glm::vec2(-p.y, p.x));
        return glm::vec3(at.x, kFilm, at.y);
      };
      blocks.AddQuad(paint, {on_floor(from - along - across), on_floor(to + along - across),
                             on_floor(to + along + across), on_floor(from - along + across)});
    };
    // Half a circle that bulges toward the other end.
    const auto arc = [&](float x, float radius) {
      const auto at = [&](int step) {
        const float angle = std::numbers::pi_v<float> * step / kArcSteps;
        return glm::vec2(x - radius * std::sin(angle), radius * std::cos(angle));
      };
      for (int step = 0; step < kArcSteps; ++step) line(at(step), at(step + 1));
    };
    const float lane = 0.26F * width;
    const float throw_line = 0.62F * length;
    line({0, 0}, {0, width});
    line({length, -width}, {length, width});
    line({-length, width}, {length, width});
    line({throw_line, -lane}, {throw_line, lane});
    line({throw_line, -lane}, {length, -lane});
    line({throw_line, lane}, {length, lane});
    arc(0, lane);
    arc(throw_line, lane);
    arc(length, std::min(0.88F * width, 0.7F * length));
  }
}

// A square plate around `at`, upright for a viewer in the south. `plate` must outlive the blocks.
void PaintMark(const std::string& mark, std::string_view font, glm::vec3 at, Texture& plate,
               Blocks& blocks) {
  const absl::StatusOr<Image> letters =
      TextImage(mark, font, {.width = kMarkPixels, .height = kMarkPixels, .paper = Srgb(0xf2c230)});
  if (letters.ok()) plate.material.texture = EncodePng(*letters);
  const glm::vec3 half(kMarkSide / 2, 3 * kFilm, kMarkSide / 2);
  blocks.Add({nullptr, nullptr, nullptr, &plate, nullptr, nullptr}, at - half, at + half,
             Mapping::kFitted);
}

}  // namespace

Mesh BuildFloor(const Space& space, std::string_view font) {
  const Palette& palette = *space.palette;
  Blocks blocks;
  for (const Rect& floor : space.plan.floor) {
    const auto [low, high] = Bounds::Over(floor, -kSlab, 0);
    blocks.Add({nullptr, nullptr, &palette.outside, &palette.floor, nullptr, nullptr}, low - kTuck,
               high + kTuck);
  }
  if (palette.look.floor.material == "court") {
    PaintCourt(Bounds::Over(std::ranges::max(space.plan.floor, {}, &Rect::area)), palette.lines,
               blocks);
  }
  // Textures lie by position, so paths and sills that overlap show the same.
  const auto pave = [&](const Bounds& box) {
    blocks.Add({nullptr, nullptr, nullptr, &palette.path, nullptr, nullptr}, box.low, box.high);
  };
  for (const v1::Rectangle& path : space.details().paths()) {
    pave(Bounds::Over(RectOf(path).Moved(space.bounds.corner() * -1), 0, kFilm));
  }
  std::deque<Texture> plates;
  for (const Doorway& doorway : space.doorways) {
    pave(doorway.Between(0, kFilm).Moved(-space.origin));
    if (!doorway.is_recess) continue;
    PaintMark(doorway.mark, font,
              InSite(doorway.frame, {0, 0, kMarkSide / 2 + 0.05F}) - space.origin,
              plates.emplace_back(Plain("mark", glm::vec3(1), 0.8F)), blocks);
  }
  return std::move(blocks).Finish();
}

}  // namespace diorama::renderer
