#include "common/space/structure.h"

namespace diorama {

Mm Ceiling::At(Point point, const Rect& bounds, Mm height) const {
  if (shape == Shape::kFlat) return height;
  // From -1 to 1 over the room, with z toward `turn`.
  const Point local =
      Turned(point * 2 - Point{bounds.x0 + bounds.x1, bounds.z0 + bounds.z1}, -turn);
  const Rect span = Turned(bounds, -turn);
  const double x = std::clamp(1.0 * local.x / span.width(), -1.0, 1.0);
  const double z = std::clamp(1.0 * local.z / span.depth(), -1.0, 1.0);
  const double share = shape == Shape::kSloped    ? (1 - z) / 2
                       : shape == Shape::kGabled  ? 1 - std::abs(z)
                       : shape == Shape::kVaulted ? std::sqrt(1 - z * z)
                                                  : std::sqrt(std::max(1 - x * x - z * z, 0.0));
  return eaves + static_cast<Mm>((height - eaves) * share);
}

// No shape sags, so the lowest point is a corner.
Mm Ceiling::LowestOver(const Rect& rect, const Rect& bounds, Mm height) const {
  const auto at = [&](Mm x, Mm z) { return At({x, z}, bounds, height); };
  return std::min(
      {at(rect.x0, rect.z0), at(rect.x1, rect.z0), at(rect.x0, rect.z1), at(rect.x1, rect.z1)});
}

}  // namespace diorama
