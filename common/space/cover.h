// Upright rectangles in place of an outline, for code that knows no other shape.
#pragma once

#include <vector>

#include "common/space/outline.h"

namespace diorama {

// Along a slanted edge they form steps, which take in a sliver of its other side.
std::vector<Rect> CoverInside(const Outline& outline);
std::vector<Rect> CoverOutside(const Outline& outline, const Rect& bounds);

}  // namespace diorama
