// Where the corridors of a large building run, and the strips of rooms along them. Rectangles reach
// to the middle of walls. The main corridor runs east from (0, 0), with the front to its south.
#pragma once

#include <span>
#include <vector>

#include "services/placer/floor_plan/plan.h"

namespace diorama::placer::floor_plan {

inline constexpr Mm kShortestSlot = 1800;

struct Strip {
  Rect rect;
  Side out = Side::kNorth;  // Away from its corridor.
  bool is_dark = false;     // It lies in an inner corner, and has no outer wall.
  bool is_open = false;     // A room can reach out from it.

  Mm length() const { return LengthOf(rect, out); }

  // From `start` along it, and from `near` to `far` from its corridor.
  Rect Part(Mm start, Mm extent, Mm near, Mm far) const {
    const Mm depth = RunsAlongX(out) ? rect.depth() : rect.width();
    return Beyond(rect, out, start, extent, near - depth, far - near);
  }
};

struct Skeleton {
  Footprint footprint = Footprint::kBar;
  Mm depth = 0;     // Of a strip.
  Mm corridor = 0;  // Its width.
  Mm length = 0;    // Of the main range on the ground floor.
  bool is_mirrored = false;
  // What this storey has of it.
  Mm west = 0;
  Mm east = 0;
  Mm wings = 0;  // Their length from the main corridor.
  bool is_ring = false;

  bool has_court() const { return footprint == Footprint::kCourt; }

  // The smallest of its footprint with `core` of front for an entrance and stairs, and then
  // `growth` longer.
  void Size(Mm core, Mm growth);

  // Takes a step off it, but keeps the main corridor from `from` to `to`. False if it cannot.
  bool Shorten(Mm from, Mm to);

  // Where the entrance is, along the front.
  Mm Middle() const;

  std::vector<Rect> Corridors() const;
  std::vector<Strip> Strips(std::span<const Rect> taken) const;

  friend bool operator==(const Skeleton&, const Skeleton&) = default;
};

}  // namespace diorama::placer::floor_plan
