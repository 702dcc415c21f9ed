#include "services/relations/crowd/vote_import.h"

#include <algorithm>

#include "common/status_macros.h"
#include "services/relations/consensus/tally.h"
#include "services/relations/record/vote_log.h"

namespace diorama::relations {
namespace {

// Drops the moot votes, and those that their worker went on to replace. Returns how many were moot.
int64_t KeepLastWords(const facts::Facts& facts, std::vector<Vote>& votes) {
  Tally backwards(facts);
  int64_t moot = 0;
  std::ranges::reverse(votes);
  std::erase_if(votes, [&](const Vote& vote) {
    const Tally::Effect effect = backwards.Add(vote);
    if (effect == Tally::Effect::kMoot) ++moot;
    return effect != Tally::Effect::kFirst;
  });
  std::ranges::reverse(votes);
  return moot;
}

}  // namespace

absl::StatusOr<VoteImport> ImportVotes(const facts::Facts& facts, Store& store,
                                       std::vector<Vote> votes) {
  const int64_t given = std::ssize(votes);
  const int64_t moot = KeepLastWords(facts, votes);
  Tally known(facts);
  LogPosition position;
  RETURN_IF_ERROR(ReadVotes(store, position, [&](const Vote& vote) { known.Add(vote); }));
  std::erase_if(votes, [&](const Vote& vote) { return known.Add(vote) == Tally::Effect::kRepeat; });

  Change change;
  AppendVotes(change, votes);
  if (!votes.empty()) RETURN_IF_ERROR(store.Commit(change).status());
  return VoteImport{std::ssize(votes), given - moot - std::ssize(votes), moot};
}

}  // namespace diorama::relations
