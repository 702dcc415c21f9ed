#include "services/renderer/shell/court.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "glm/geometric.hpp"

namespace diorama::renderer {
namespace {

constexpr float kLineWidth = 0.06F;   // Metres.
constexpr float kLift = 0.001F;       // Metres above the boards.
constexpr float kCourtShare = 0.82F;  // Of each side of the floor; the rest is run-off.
constexpr int kArcSteps = 24;         // In half a circle.

}  // namespace

void PaintCourt(const Rectangle& floor, const Texture& paint, Blocks& blocks) {
  const glm::vec2 centre = (floor.low + floor.high) / 2.0F;
  const glm::vec2 half = (floor.high - floor.low) / 2.0F * kCourtShare;
  const float length = std::max(half.x, half.y);
  const float width = std::min(half.x, half.y);
  for (const float end : {-1.0F, 1.0F}) {
    // Points are (toward this end, across).
    const auto line = [&](glm::vec2 from, glm::vec2 to) {
      const glm::vec2 along = glm::normalize(to - from) * (kLineWidth / 2);
      const glm::vec2 across(along.y, -along.x);
      const auto on_floor = [&](glm::vec2 p) {
        const glm::vec2 at = centre + end * (half.x > half.y ? p : glm::vec2(-p.y, p.x));
        return glm::vec3(at.x, kLift, at.y);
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

}  // namespace diorama::renderer
