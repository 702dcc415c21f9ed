// Which room of a building a thing belongs in, when it is asked of the whole.
#pragma once

#include <vector>

#include "absl/status/status.h"
#include "services/expander/building/room_list.h"
#include "services/expander/space_filling.h"

namespace diorama::expander {

inline bool IsAboutThings(const Passage& passage) {
  return !passage.members.empty() || !passage.links.empty();
}

// Hands out the things, relations and passages of `said` to `words`, which has one for each of the
// list's rooms, and the objects of `whole` that are not pinned to the rooms' spaces. `request` is
// what each room is expanded with.
absl::Status HandOut(const Lexicon& lexicon, const RoomExpander& expander,
                     const v1::ExpandRequest& request, const Prompt& said,
                     const v1::SpaceBrief& whole, RoomList& list, std::vector<Prompt>& words);

}  // namespace diorama::expander
