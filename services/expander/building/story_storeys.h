// The storeys of a story's locations, where the story leaves them open.
#pragma once

#include "absl/status/status.h"
#include "diorama/v1/brief.pb.h"

namespace diorama::expander {

// Gives each space of `brief` a storey, once each has its guess and its use. Storeys that the story
// gives only as higher or lower are moved together, so that open ground is on 0 and cellars are
// under it. Of the rest, an attic goes up and a cellar down. With `has_upstairs`, so does one group
// of rooms that favour it. INVALID_ARGUMENT for a storey past the limit.
absl::Status StackStory(bool has_upstairs, v1::Brief& brief);

}  // namespace diorama::expander
