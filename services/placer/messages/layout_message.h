#pragma once

#include "diorama/v1/placer.pb.h"
#include "services/placer/search.h"

namespace diorama::placer {

// `problem` must have been settled from `request`.
v1::Layout WriteLayout(const v1::PlaceRequest& request, const Problem& problem,
                       const Solution& solution);

}  // namespace diorama::placer
