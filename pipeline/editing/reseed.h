#pragma once

#include <cstdint>

#include "absl/status/statusor.h"
#include "pipeline/editing/edit_room.h"

namespace diorama::pipeline::editing {

// What the prompt of the building `site` asks of one of its spaces. Of a space that the prompt does
// not give, it asks only for the building's style.
absl::StatusOr<v1::SpaceBrief> AskedOf(const v1::Scene& site, const v1::Space& space,
                                       Stages& stages);

// Furnishes `room` anew from its prompt, and from the wishes, objects and relations of `asked`. Its
// shell, its look and what is pinned stay, and a story's props find new places.
absl::Status Reseed(uint32_t seed, v1::SpaceBrief asked, const Means& means, v1::Scene& room);

// The same for a story's location in the open, which also gets new land. `space` is in `world`.
absl::Status ReseedLocation(uint32_t seed, const v1::Space& space, const v1::Scene& world,
                            const Means& means, v1::Scene& room, v1::Outdoors& outdoors);

}  // namespace diorama::pipeline::editing
