// Between one space of a brief and the expansion of one room.
#pragma once

#include <functional>
#include <string>

#include "absl/status/statusor.h"
#include "diorama/v1/expander.pb.h"
#include "services/expander/prompt/prompt.h"

namespace diorama::expander {

// What the handler does for one room. Thread-safe.
struct RoomExpander {
  std::function<absl::StatusOr<Prompt>(const std::string& words)> read;
  std::function<absl::StatusOr<v1::ExpandReply>(Prompt, const v1::ExpandRequest&)> expand;
  int threads = 1;
};

// Further kinds of object are placed without their facts.
inline constexpr int kWantedAtOnce = 100;

// All but its prompt.
v1::ExpandRequest RequestFor(const v1::Brief& brief, const v1::SpaceBrief& space);

// Moves into `space` all of `reply` that a space has. If that has an id, so have the ids of its
// objects, in the reply's phrases too.
void FillSpace(v1::ExpandReply& reply, v1::SpaceBrief& space);

}  // namespace diorama::expander
