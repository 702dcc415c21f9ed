#include "common/space/stairs.h"

#include <numbers>

namespace diorama {
namespace {

constexpr Mm kWell = 100;                          // Between the two flights of turning stairs.
constexpr Mm kSpiralWalk = 380;                    // From the outer edge to where one walks.
constexpr Mm kSpiralGoing = 235;                   // There.
constexpr double kSweep = 1.5 * std::numbers::pi;  // The fourth quarter is the landing.

// Stairs in their own frame: they start toward +z, and unmirrored on the side of -x.
class Frame {
 public:
  explicit Frame(const Stairs& stairs)
      : stairs_(stairs), area_(Turned(stairs.area, -stairs.turn)) {}

  Mm width() const { return area_.width(); }
  Mm depth() const { return area_.depth(); }
  Mm flight() const { return (width() - kWell) / 2; }

  // From the near corner on the side where they start.
  Point At(Mm x, Mm z) const {
    return Turned(Point{stairs_.mirrored ? area_.x1 - x : area_.x0 + x, area_.z0 + z},
                  stairs_.turn);
  }
  Rect Over(Mm x0, Mm z0, Mm x1, Mm z1) const { return Rect::Between(At(x0, z0), At(x1, z1)); }

 private:
  const Stairs& stairs_;
  Rect area_;
};

}  // namespace

Point LeastExtent(Stairs::Shape shape, Mm rise, Mm width) {
  const int risers = RisersOf(rise);
  if (shape == Stairs::Shape::kStraight) return {width, std::max(risers - 1, 1) * kGoing};
  if (shape == Stairs::Shape::kTurning) {
    return {2 * width + kWell, width + ((risers + 1) / 2 - 1) * kGoing};
  }
  const Mm radius =
      std::max(width, kSpiralWalk + static_cast<Mm>((risers - 1) * kSpiralGoing / kSweep));
  return {2 * radius, 2 * radius};
}

std::vector<Tread> TreadsOf(const Stairs& stairs) {
  const Frame frame(stairs);
  const int risers = RisersOf(stairs.rise);
  std::vector<Tread> treads;
  const auto add = [&](Outline outline, Point walked) {
    const Mm top = stairs.base + stairs.rise * static_cast<Mm>(treads.size() + 1) / risers;
    if (SignedArea(outline) < 0) std::ranges::reverse(outline);
    treads.push_back({std::move(outline), top, walked});
  };
  const auto flight = [&](int count, Mm x0, Mm x1, Mm from, Mm to) {
    for (int i = 0; i < count; ++i) {
      const Rect tread =
          frame.Over(x0, from + (to - from) * i / count, x1, from + (to - from) * (i + 1) / count);
      add(OutlineOf(tread), tread.centre());
    }
  };
  const Mm width = frame.width();
  const Mm depth = frame.depth();
  if (stairs.shape == Stairs::Shape::kStraight) {
    flight(risers - 1, 0, width, 0, depth);
  } else if (stairs.shape == Stairs::Shape::kTurning) {
    const int first = (risers + 1) / 2;
    const Mm run = depth - frame.flight();
    flight(first - 1, 0, frame.flight(), 0, run);
    flight(1, 0, width, run, depth);
    flight(risers - first - 1, width - frame.flight(), width, run, 0);
  } else {
    const Mm radius = std::min(width, depth) / 2;
    const auto around = [&](double steps, Mm reach) {
      const double angle = kSweep * steps / (risers - 1);
      return frame.At(width / 2 - static_cast<Mm>(std::lround(reach * std::cos(angle))),
                      depth / 2 + static_cast<Mm>(std::lround(reach * std::sin(angle))));
    };
    for (int i = 0; i < risers - 1; ++i) {
      add({around(0, 0), around(i, radius), around(i + 1, radius)},
          around(i + 0.5, radius - kSpiralWalk));
    }
    flight(1, 0, width / 2, 0, depth / 2);
  }
  return treads;
}

Rect FootOf(const Stairs& stairs) {
  const Frame frame(stairs);
  const Mm width = stairs.shape == Stairs::Shape::kStraight ? frame.width() : frame.flight();
  return frame.Over(0, -kStairsApproach, width, 0);
}

Rect HeadOf(const Stairs& stairs) {
  const Frame frame(stairs);
  if (stairs.shape == Stairs::Shape::kSpiral) return FootOf(stairs);
  if (stairs.shape == Stairs::Shape::kStraight) {
    return frame.Over(0, frame.depth(), frame.width(), frame.depth() + kStairsApproach);
  }
  return frame.Over(frame.width() - frame.flight(), -kStairsApproach, frame.width(), 0);
}

}  // namespace diorama
