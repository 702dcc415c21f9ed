#pragma once

#include <memory>

#include "services/placer/draft/algorithm.h"

namespace diorama::placer {

// Hodhod, Huet and Riedl (2014): each thing in turn goes to a random point that breaks none of its
// relations. Added here are orientation, no collisions, and doors and windows that stay clear.
// `problem` must outlive the result.
std::unique_ptr<Algorithm> NewPaperAlgorithm(const Problem& problem);

}  // namespace diorama::placer
