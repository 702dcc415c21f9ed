#pragma once

#include "absl/status/status.h"
#include "diorama/v1/studio.pb.h"
#include "pipeline/editing/scene_index.h"

namespace diorama::pipeline::editing {

// Changes the room, and moves its openings and things to suit. Unpinned ones may then not fit.
absl::Status ResizeRoom(const v1::Edit::Resize& resize, v1::Scene& scene);

// Those, with their loads, and what belongs to an opening, which has moved.
Ids FindMisfits(const v1::Scene& scene);

}  // namespace diorama::pipeline::editing
