#pragma once

#include "diorama/v1/space.pb.h"

namespace diorama::placer {

// `room` with each wall that was measured a little off x or z laid along it, on the centimetre
// nearest to its middle. Other walls, and the order of the corners, stay as they are.
v1::Room Straightened(v1::Room room);

}  // namespace diorama::placer
