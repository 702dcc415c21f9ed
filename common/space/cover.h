// Upright rectangles in place of an outline, for code that knows no other shape.
#pragma once

#include <vector>

#include "common/space/outline.h"

namespace diorama {

// Along a slanted edge they form steps, which take in a sliver of its other side.
std::vector<Rect> CoverInside(const Outline& outline);
std::vector<Rect> CoverOutside(const Outline& outline, const Rect& bounds);

// The largest part of `rect` that is wholly on one side of `obstacle`. It may be empty.
Rect LargestBeside(const Rect& rect, const Rect& obstacle);

// The largest rectangle in `bounds` that overlaps none of `obstacles`, or among very many, nearly.
Rect LargestWithout(const Rect& bounds, const std::vector<Rect>& obstacles);

}  // namespace diorama
