#pragma once

#include "absl/container/inlined_vector.h"
#include "common/random.h"
#include "services/placer/design/interior.h"

namespace diorama::placer {

// Candidates are drawn from free stretches of wall and free rectangles of floor, never from a scan.

struct Span {
  const Wall* wall;
  Mm from, to;  // Along the wall.

  Mm length() const { return to - from; }
  Mm middle() const { return (from + to) / 2; }
  bool StartsInCorner() const { return from == 0; }
  bool EndsInCorner() const { return to == wall->length; }
};

using Spans = absl::InlinedVector<Span, 32>;

// The space before a wall that something would take.
struct Strip {
  Mm width;  // The least that is of use.
  Mm depth;
  Mm low, high;
  unsigned layers;  // What it may not overlap.
  Mm zone = 0;      // Beyond `depth`, so much more must be free of furniture.
};

// What a piece of furniture takes, with its back to a wall.
Strip StripOf(const Interior& interior, int piece, Ease ease);

// Adds the free parts of `stretch`. Here and below, only those in the interior's region count.
void FindSpans(const Interior& interior, const Span& stretch, const Strip& strip, Spans& spans);

// The free stretches of all walls; in a hall, of a sample of them, so that the cost is bounded.
Spans SampleSpans(const Interior& interior, const Strip& strip, Random& random);

// A large rectangle of floor that is free of furniture and its zones, and `aisle` away from
// furniture and walls. It also keeps out of `barred`. It is empty if there is none. Given
// the side of the one thing that is `sought` a place, it looks at only a part of a crowded hall.
Rect FindFreeFloor(const Interior& interior, Mm aisle, Ease ease, std::span<const Rect> barred,
                   Random& random, Mm sought = 0);

}  // namespace diorama::placer
