#pragma once

#include "absl/status/statusor.h"
#include "diorama/v1/placer.pb.h"

namespace diorama::placer {

// Placer.Mark. A thing that no walker can get to has no socket, and a marker whose rules cannot all
// be kept keeps the earlier ones. INVALID_ARGUMENT names the field that is wrong.
absl::StatusOr<v1::Play> Mark(const v1::MarkRequest& request);

}  // namespace diorama::placer
