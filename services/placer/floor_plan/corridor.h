#pragma once

#include <cstdint>
#include <optional>

#include "services/placer/floor_plan/sketch.h"

namespace diorama::placer::floor_plan {

// The shortest corridor with few bends between free doorways of two rooms, if there is one that is
// not tediously long. `work` grows by the tiles looked at.
std::optional<Way> FindCorridor(const Sketch& sketch, int from, int to, int64_t& work);

}  // namespace diorama::placer::floor_plan
