#pragma once

#include "absl/status/statusor.h"
#include "diorama/v1/placer.pb.h"
#include "services/placer/problem/brief.h"

namespace diorama::placer {

// INVALID_ARGUMENT names the field at fault and the cure. The brief's objects, kinds and relations
// have the indices of the request's.
absl::StatusOr<Brief> ReadBrief(const v1::PlaceRequest& request);

}  // namespace diorama::placer
