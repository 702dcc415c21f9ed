#pragma once

#include "pipeline/editing/edit_room.h"

namespace diorama::pipeline::editing {

// Makes one edit to `open`, which is the open ground of `site` as SplitIntoRooms gives it. The land
// stays as it is.
absl::Status EditOpenGround(const v1::Edit& edit, const Means& means, const v1::Scene& site,
                            const v1::Space& space, v1::Scene& open);

}  // namespace diorama::pipeline::editing
