#pragma once

#include <span>

#include "diorama/v1/site.pb.h"
#include "services/placer/floor_plan/plan.h"

namespace diorama::placer {

inline constexpr Mm kStepInside = 550;  // From a door to where one who has come through stands.

// Writes a planned space's outline, floor, walls and room, all moved by `shift`. `keep_clear` is in
// the site's frame, after that.
void Enclose(const floor_plan::Space& planned, Point shift, std::span<const Outline> keep_clear,
             v1::Space& space);

}  // namespace diorama::placer
