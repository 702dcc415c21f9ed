#include "services/relations/record/vote_log.h"

#include <algorithm>
#include <utility>

#include "diorama/v1/crowd_record.pb.h"
#include "services/relations/record/stored.h"

namespace diorama::relations {
namespace {

// Together they bound one read at some tens of megabytes.
constexpr size_t kVotesPerEntry = 1000;
constexpr int kEntriesPerRead = 256;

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
      stored.set_label(vote.label);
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
        take({vote.place(), vote.subject(), vote.object(), vote.worker(), vote.label(),
              vote.partner(), vote.round(), vote.answer_ms()});
      }
      position = {entry.id, position.entries + 1};
    }
    if (std::ssize(entries) < kEntriesPerRead) return absl::OkStatus();
  }
}

}  // namespace diorama::relations
