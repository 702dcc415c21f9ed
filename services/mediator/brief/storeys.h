// What a story says of up and down.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "services/mediator/brief/story_facts.h"

namespace diorama::mediator::brief {

// From facts such as (above attic hall), (up hall attic) and (connected hall attic up).
Climbs FindClimbs(const StoryFacts& facts, const std::vector<Location>& locations);

// `stated` with the storey of each location that the map's climbs bear on. What is connected with
// no climb is level, where it can be. Unless a storey is stated, the lowest is 0. INVALID_ARGUMENT
// names the locations of a contradiction.
absl::StatusOr<std::map<std::string, int>> FindStoreys(const StoryMap& map,
                                                       const std::map<std::string, int>& stated);

}  // namespace diorama::mediator::brief
