// The edits that make open ground anew.
#pragma once

#include "absl/status/status.h"
#include "pipeline/editing/edit_room.h"

namespace diorama::pipeline::editing {

// Reseeds or resizes a whole site in the open, from its prompt and in its look. What is pinned on
// its ground stays where it is, with its load, and the new land is laid out around it.
absl::Status RemakeSite(const v1::Edit& edit, const Means& means, v1::Scene& site);

}  // namespace diorama::pipeline::editing
