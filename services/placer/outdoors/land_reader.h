#pragma once

#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "diorama/v1/site.pb.h"
#include "services/placer/outdoors/works.h"

namespace diorama::placer::outdoors {

// The ground of a finished site, with its water, ways, fences and buildings, and no things. All its
// heights are settled. `fences` gets the pieces of those, between their gates. INVALID_ARGUMENT
// names the field at fault.
absl::StatusOr<std::unique_ptr<Works>> ReadLand(const v1::Site& site, uint64_t seed,
                                                std::vector<Footprint>* fences = nullptr);

}  // namespace diorama::placer::outdoors
