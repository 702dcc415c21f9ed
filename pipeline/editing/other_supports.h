// What keeps an edit from losing things: the placer tries a thing on one support, and this on more.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "pipeline/editing/placing.h"

namespace diorama::pipeline::editing {

// As PlaceAgain, but a thing that it leaves out is tried on other surfaces, and on the floor,
// unless it is among `optional`. Returns the first few that found no place at all, the largest
// first, each with the reason. If there are any, `scene` is of no use.
absl::StatusOr<std::vector<v1::Unplaced>> PlaceAnywhere(const Placing& placing, const Ids& optional,
                                                        Stages& stages, v1::Scene& scene);

}  // namespace diorama::pipeline::editing
