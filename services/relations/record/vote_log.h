// The append-only record of votes, and imports into it.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/facts/facts.h"
#include "platform/store/store.h"
#include "services/relations/consensus/tally.h"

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

struct VoteImport {
  int64_t added = 0;
  // Their worker's last word on record is the same, or a later vote of the import replaces them.
  int64_t repeated = 0;
  int64_t moot = 0;  // As in Tally::Effect.
};

// Puts those of `votes` that say something new on the record, all or none. So importing a file
// twice, or an export, adds nothing.
absl::StatusOr<VoteImport> ImportVotes(const facts::Facts& facts, Store& store,
                                       std::vector<Vote> votes);

}  // namespace diorama::relations
