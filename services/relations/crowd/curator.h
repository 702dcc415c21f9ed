#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "platform/config/environment.h"
#include "services/relations/record/curation.h"
#include "services/relations/record/vote_log.h"

namespace diorama::relations {

// The crowd at one moment.
struct Census {
  struct Player {
    std::string id;
    int votes = 0;
    double reliability = 0;
  };

  Curation curation;
  Judgement judgement;
  std::string version;  // Of `judgement.accepted`.
  std::vector<Player> players;
};

// Turns the record of votes and operators' decisions into the version that scenes use, and into the
// standings that questions are chosen by. All of it is one conditional write, so any number of
// processes may curate one store. Thread-safe.
class Curator {
 public:
  using Result = absl::StatusOr<std::shared_ptr<const Census>>;
  // `standing` is what scenes use now. An edit is called again if another process gets in first,
  // and if it fails nothing changes.
  using Edit = std::function<absl::Status(Rules&, ClaimsByPlace& standing)>;

  // `facts` must outlive it.
  Curator(const facts::Facts& facts, std::shared_ptr<Store> store)
      : facts_(facts), store_(std::move(store)), tally_(facts) {}

  // Acts on every vote so far.
  Result Count() { return Amend("votes", nullptr); }

  // The same after `edit`. A version that comes of it records `cause`.
  Result Amend(const std::string& cause, const Edit& edit);

  // Counts only if there are votes that no process has acted on, or the curation is outdated.
  // Otherwise it is two small reads.
  absl::Status CountIfDue();

 private:
  // Null if another process got in first.
  Result TryToAmend(const std::string& cause, const Edit& edit);

  Judgement JudgeBy(const Rules& rules, const ClaimsByPlace& standing);
  // Drops what anonymous players have had a say in, unless others' votes are enough for it.
  void DropAnonymous(Rules rules, ClaimsByPlace& standing);

  const facts::Facts& facts_;
  const std::shared_ptr<Store> store_;
  std::mutex mutex_;
  Tally tally_;
  std::map<std::pair<std::string, Claim>, bool> is_possible_;  // By place.
  LogPosition position_;
  std::shared_ptr<const Census> last_;
  std::optional<std::string> last_curation_;  // As it was stored.
};

// As ReadCrowdVersion, for a process with no curator: an outdated version is replaced first.
absl::StatusOr<std::string> UpToDateCrowdVersion(const Environment& environment);

}  // namespace diorama::relations
