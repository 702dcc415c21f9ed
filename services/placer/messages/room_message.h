#pragma once

#include "absl/status/statusor.h"
#include "diorama/v1/space.pb.h"
#include "services/placer/space/room.h"

namespace diorama::placer {

// INVALID_ARGUMENT names the field at fault. What the message leaves out is zero or empty.
absl::StatusOr<RoomPlan> ReadRoom(const v1::Room& measured);

v1::Room WriteRoom(const RoomPlan& plan);

}  // namespace diorama::placer
