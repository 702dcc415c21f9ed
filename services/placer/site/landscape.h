#pragma once

#include "absl/status/status.h"
#include "diorama/v1/placer.pb.h"

namespace diorama::placer {

// Adds paths, a border and what lies about to a layout of open ground that has its props.
absl::Status Landscape(const v1::PlaceRequest& request, v1::Layout& layout);

}  // namespace diorama::placer
