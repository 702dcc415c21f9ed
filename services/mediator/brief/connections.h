#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "services/mediator/brief/story_facts.h"

namespace diorama::mediator::brief {

// The ways between the map's locations, with their doors. With no fact of a connection predicate,
// they are the moves that the domain allows its characters.
absl::StatusOr<std::vector<Connection>> FindConnections(const StoryFacts& facts,
                                                        const StoryMap& map);

}  // namespace diorama::mediator::brief
