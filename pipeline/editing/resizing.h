#pragma once

#include "absl/status/status.h"
#include "diorama/v1/studio.pb.h"

namespace diorama::pipeline::editing {

// Changes the room, and moves its openings and pinned things to suit. The other things are left
// where they were, to be rearranged.
absl::Status ResizeRoom(const v1::Edit::Resize& resize, v1::Scene& scene);

}  // namespace diorama::pipeline::editing
