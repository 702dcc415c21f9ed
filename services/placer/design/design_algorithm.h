#pragma once

#include <memory>

#include "services/placer/draft/algorithm.h"

namespace diorama::placer {

// The default: it arranges groups in their own frame, lays them out singly, in lines and in grids,
// then dresses the room. Every step keeps it free of collisions and walkable. `problem` must
// outlive the result.
std::unique_ptr<Algorithm> NewDesignAlgorithm(const Problem& problem);

}  // namespace diorama::placer
