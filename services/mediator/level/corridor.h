#pragma once

#include <cstdint>
#include <optional>

#include "services/mediator/level/site.h"

namespace diorama::level {

// The shortest corridor with few bends between free doorways of two rooms, if there is one that is
// not tediously long. `work` grows by the tiles looked at.
std::optional<Way> FindCorridor(const Site& site, int from, int to, int64_t& work);

}  // namespace diorama::level
