#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "common/facts/facts.h"
#include "platform/store/store.h"
#include "services/relations/consensus/vote.h"

namespace diorama::relations {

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
