// The append-only record of votes.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "platform/store/store.h"
#include "services/relations/consensus/vote.h"

namespace diorama::relations {

inline constexpr char kVoteLog[] = "crowd/votes";

// Adds votes to `change`, so that they are stored with whatever else it does. A vote that gets onto
// the record twice still counts once.
void AppendVotes(Change& change, std::span<const Vote> votes);
inline void AppendVote(Change& change, const Vote& vote) { AppendVotes(change, {&vote, 1}); }

// How far the record has been read.
struct LogPosition {
  std::string last_id;
  int64_t entries = 0;
};

// Gives `take` each vote after `position`, oldest first, and moves `position` past them.
absl::Status ReadVotes(Store& store, LogPosition& position,
                       const std::function<void(const Vote&)>& take);

}  // namespace diorama::relations
