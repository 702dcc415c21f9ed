#include "services/relations/crowd/curator.h"

#include "common/status.h"
#include "platform/knowledge/crowd_version.h"
#include "platform/knowledge/facts_files.h"
#include "platform/store/wall_clock.h"
#include "services/relations/overrule.h"
#include "services/relations/questions/standings.h"
#include "services/relations/record/accepted.h"
#include "services/relations/record/curation.h"

namespace diorama::relations {
namespace {

constexpr int kMaxAttempts = 20;
// Older versions stay in the store, and can still be named.
constexpr size_t kVersionsListed = 200;

// How many claims of `these` are not among `those`.
int CountMissing(const ClaimsByPlace& these, const ClaimsByPlace& those) {
  int missing = 0;
  for (const auto& [place, claims] : these) {
    for (const Claim& claim : claims) missing += ClaimsOf(those, place).contains(claim) ? 0 : 1;
  }
  return missing;
}

void ListVersion(Census& census, const ClaimsByPlace& before, const std::string& cause) {
  const ClaimsByPlace& accepted = census.judgement.accepted;
  v1::CrowdVersion version;
  version.set_id(census.version);
  version.set_published_ms(NowMs());
  version.set_relations(CountMissing(accepted, {}));
  version.set_added(CountMissing(accepted, before));
  version.set_removed(CountMissing(before, accepted));
  version.set_cause(cause);
  std::vector<v1::CrowdVersion>& versions = census.curation.versions;
  versions.insert(versions.begin(), std::move(version));
  if (versions.size() > kVersionsListed) versions.pop_back();
}

// The game reads these keys, so that it need not read all of the curation.
void MarkExclusions(const std::set<std::string>& before, const std::set<std::string>& after,
                    Change& change) {
  for (const std::string& player : before) {
    if (!after.contains(player)) change.Delete(ExclusionKey(player));
  }
  for (const std::string& player : after) {
    if (!before.contains(player)) change.Put(ExclusionKey(player), "1");
  }
}

absl::Status UpdateStandings(Store& store, const Judgement& judgement, const Tally& tally,
                             Change& change) {
  std::vector<std::string> keys;
  for (const auto& [place, verdicts] : judgement.verdicts) keys.push_back(StandingsKey(place));
  if (keys.empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const Store::Values stored, store.GetMany(keys));
  for (size_t i = 0; const auto& [place, verdicts] : judgement.verdicts) {
    std::string bytes = Encode(StandingsOf(verdicts, tally.workers()));
    if (stored[i] != bytes) change.Put(keys[i], std::move(bytes));
    ++i;
  }
  return absl::OkStatus();
}

std::vector<Census::Player> PlayersOf(const Tally& tally, const Judgement& judgement) {
  std::vector<Census::Player> players;
  for (int worker = 0; worker < tally.workers().size(); ++worker) {
    players.push_back({tally.workers()[worker], 0, judgement.reliability[worker]});
  }
  for (const Ballot& ballot : tally.cast()) ++players[ballot.worker].votes;
  std::erase_if(players, [](const Census::Player& partner) { return partner.votes == 0; });
  return players;
}

}  // namespace

Curator::Result Curator::Amend(const std::string& cause, const Edit& edit) {
  const std::lock_guard lock(mutex_);
  for (int attempt = 0; attempt < kMaxAttempts; ++attempt) {
    Result census = TryToAmend(cause, edit);
    if (!census.ok() || *census != nullptr) return census;
  }
  return absl::UnavailableError("other processes keep counting the votes; try again");
}

absl::Status Curator::CountIfDue() {
  ASSIGN_OR_RETURN(const int64_t entries, store_->Length(kVoteLog));
  if (entries == 0) return absl::OkStatus();
  ASSIGN_OR_RETURN(const Curation curation, ReadCuration(*store_));
  const bool is_due = curation.entries_counted < entries || curation.outdated;
  return is_due ? Count().status() : absl::OkStatus();
}

Judgement Curator::JudgeBy(const Rules& rules, const ClaimsByPlace& standing) {
  return Judge(tally_, rules, standing, [this](const std::string& place, const Claim& claim) {
    const auto [known, is_new] = is_possible_.try_emplace({place, claim});
    if (is_new) known->second = IsPossible(facts_, place, claim);
    return known->second;
  });
}

void Curator::DropAnonymous(Rules rules, ClaimsByPlace& standing) {
  rules.settings.hold_for_review = false;
  Judgement unheld = JudgeBy(rules, {});
  for (const Ballot& ballot : tally_.cast()) {
    if (!tally_.anonymous().contains(tally_.workers()[ballot.worker])) continue;
    const Tally::Wording question = tally_.Question(ballot.task);
    for (int answer = 0; answer < kAnswers; ++answer) {
      const Claim claim =
          Claim{question.subject, static_cast<Label>(answer), question.object}.Canonical();
      if (!unheld.accepted[question.place].contains(claim)) standing[question.place].erase(claim);
    }
  }
}

Curator::Result Curator::TryToAmend(const std::string& cause, const Edit& edit) {
  // Read before the votes, so that this process has seen all that the last writer had.
  ASSIGN_OR_RETURN(const Store::Values stored, store_->GetMany({kCurationKey, kCrowdVersionKey}));
  const std::string current = stored[1].value_or("");
  RETURN_IF_ERROR(ReadVotes(*store_, position_, [&](const Vote& vote) { tally_.Add(vote); }));
  if (!edit && last_ && last_curation_ == stored[0] &&
      last_->curation.entries_counted == position_.entries) {
    return last_;
  }

  ASSIGN_OR_RETURN(const ClaimsByPlace before, last_ && last_->version == current
                                                   ? last_->judgement.accepted
                                                   : ReadVersion(*store_, current));
  Census census;
  ASSIGN_OR_RETURN(census.curation, DecodeCuration(stored[0]));
  Rules& rules = census.curation.rules;
  const std::set<std::string> were_excluded = rules.excluded;
  ClaimsByPlace standing = before;
  if (census.curation.outdated) DropAnonymous(rules, standing);
  if (edit) RETURN_IF_ERROR(edit(rules, standing));
  census.judgement = JudgeBy(rules, standing);
  census.players = PlayersOf(tally_, census.judgement);
  census.curation.entries_counted = position_.entries;

  Change change;
  census.version = current;
  if (census.judgement.accepted != before) {
    census.version = WriteVersion(census.judgement.accepted, before, change);
    change.Put(kCrowdVersionKey, census.version);
    ListVersion(census, before, census.curation.outdated ? "upgrade" : cause);
  }
  MarkExclusions(were_excluded, rules.excluded, change);
  RETURN_IF_ERROR(UpdateStandings(*store_, census.judgement, tally_, change));
  std::string bytes = EncodeCuration(census.curation);
  if (!change.writes.empty() || stored[0] != bytes) {
    change.Expect(kCurationKey, stored[0]).Put(kCurationKey, bytes);
    ASSIGN_OR_RETURN(const bool committed, store_->Commit(change));
    if (!committed) return nullptr;
  }
  last_curation_ = std::move(bytes);
  return last_ = std::make_shared<const Census>(std::move(census));
}

absl::StatusOr<std::string> UpToDateCrowdVersion(const Environment& environment) {
  ASSIGN_OR_RETURN(std::string version, ReadCrowdVersion(*environment.store));
  if (version.empty()) return version;
  ASSIGN_OR_RETURN(const Curation curation, ReadCuration(*environment.store));
  if (!curation.outdated) return version;
  ASSIGN_OR_RETURN(const LoadedFacts loaded, CurrentFacts(environment));
  ASSIGN_OR_RETURN(const auto census, Curator(loaded.facts, environment.store).Count());
  return census->version;
}

}  // namespace diorama::relations
