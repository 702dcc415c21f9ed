// From a story's locations to the rooms of one building, and the open ground around it.
#pragma once

#include "absl/status/statusor.h"
#include "diorama/v1/brief.pb.h"
#include "services/expander/lexicon/lexicon.h"
#include "services/expander/space_filling.h"

namespace diorama::expander {

// Each space is the first of its guesses that can be had.
absl::StatusOr<v1::Brief> WriteStory(const Lexicon& lexicon, const RoomExpander& expander,
                                     v1::Brief brief);

}  // namespace diorama::expander
