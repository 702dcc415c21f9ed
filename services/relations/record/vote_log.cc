#include "services/relations/record/vote_log.h"

#include <algorithm>
#include <utility>

#include "common/status.h"
#include "diorama/v1/crowd_record.pb.h"
#include "services/relations/consensus/tally.h"
#include "services/relations/record/stored.h"

namespace diorama::relations {
namespace {

// Together they bound one read at some tens of megabytes.
constexpr size_t kVotesPerEntry = 1000;
constexpr int kEntriesPerRead = 256;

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

void AppendVotes(Change& change, std::span<const Vote> votes) {
  for (size_t start = 0; start < votes.size(); start += kVotesPerEntry) {
    v1::StoredVotes entry;
    for (const Vote& vote : votes.subspan(start, std::min(kVotesPerEntry, votes.size() - start))) {
      v1::StoredVotes::Vote& stored = *entry.add_votes();
      stored.set_place(vote.place);
      stored.set_subject(vote.subject);
      stored.set_object(vote.object);
      stored.set_worker(vote.worker);
      stored.set_label(NameOf(vote.label));
      stored.set_partner(vote.partner);
      stored.set_round(vote.round);
      stored.set_answer_ms(vote.answer_ms);
    }
    change.Append(kVoteLog, Encode(std::move(entry)));
  }
}

absl::Status ReadVotes(Store& store, LogPosition& position,
                       const std::function<void(const Vote&)>& take) {
  for (;;) {
    ASSIGN_OR_RETURN(const Store::Entries entries,
                     store.Read(kVoteLog, position.last_id, kEntriesPerRead));
    for (const StreamEntry& entry : entries) {
      ASSIGN_OR_RETURN(const auto stored, DecodeStored<v1::StoredVotes>(entry.value));
      for (const v1::StoredVotes::Vote& vote : stored.votes()) {
        ASSIGN_OR_RETURN(const Label label, ReadCrowdLabel(vote.label()));
        take({vote.place(), vote.subject(), vote.object(), vote.worker(), label, vote.partner(),
              vote.round(), vote.answer_ms()});
      }
      position = {entry.id, position.entries + 1};
    }
    if (std::ssize(entries) < kEntriesPerRead) return absl::OkStatus();
  }
}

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
