// The parts of a room beyond its floor and walls, as space.proto has them. Enums have its numbers.
#pragma once

#include "common/space/geometry.h"

namespace diorama {

inline constexpr Mm kBeamDepth = 160;
inline constexpr Mm kGalleryFloor = 200;  // Its thickness.
inline constexpr Mm kRailing = 1000;      // Its height.

struct Ceiling {
  enum class Shape { kFlat, kSloped, kGabled, kVaulted, kDomed };

  Shape shape = Shape::kFlat;
  Mm eaves = 0;
  int turn = 0;
  Mm beams = 0;

  bool is_plain() const { return shape == Shape::kFlat && beams == 0; }

  // Its height over `point`, not counting beams, in a room with these bounds and this height.
  Mm At(Point point, const Rect& bounds, Mm height) const;

  // The least of that over `rect`.
  Mm LowestOver(const Rect& rect, const Rect& bounds, Mm height) const;
};

struct Feature {
  enum class Kind { kColumn, kDais, kStage, kTier, kGallery, kPool, kPit };

  Kind kind = Kind::kColumn;
  Rect area;
  Mm height = 0;
  int turn = 0;
  bool round = false;
};

struct Stairs {
  enum class Shape { kStraight, kTurning, kSpiral };

  Shape shape = Shape::kStraight;
  Rect area;
  int turn = 0;
  Mm base = 0;
  Mm rise = 0;
  bool mirrored = false;

  Mm top() const { return base + rise; }
};

}  // namespace diorama
