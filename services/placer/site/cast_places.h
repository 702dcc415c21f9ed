#pragma once

#include "absl/status/statusor.h"
#include "diorama/v1/site.pb.h"

namespace diorama::placer {

// Placer.PlaceCast. Each space gets its spawns and spots, each character one of the spawns, and
// each of the story's things a place to stand by it. No placement changes, so none is sent back.
absl::StatusOr<v1::Site> PlaceCast(v1::Site site, int threads);

}  // namespace diorama::placer
