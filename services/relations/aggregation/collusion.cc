#include "services/relations/aggregation/collusion.h"

#include <algorithm>
#include <cmath>

namespace diorama::relations {
namespace {

// A worker with three games' votes, most of them wrong, is found out.
constexpr int kVotesToKnow = 30;
constexpr double kPoorReliability = 0.5;
// Tasks without a conflict that are assumed, so that the first conflict proves little.
constexpr double kAssumedTasks = 10;

}  // namespace

double EstimateWrongAgreement(const Ballots& ballots, const std::vector<double>& reliability) {
  std::vector<int> votes(ballots.workers());
  for (const Ballot& ballot : ballots.all()) ++votes[ballot.worker];
  const auto is_found_out = [&](int32_t worker) {
    return votes[worker] >= kVotesToKnow && reliability[worker] < kPoorReliability;
  };

  double tasks = kAssumedTasks;
  double conflicts = 0;
  std::vector<const Ballot*> last_of(ballots.workers());
  for (int task = 0; task < ballots.tasks(); ++task) {
    int32_t first_agreed = kNobody;
    for (const Ballot& ballot : ballots.Of(task)) {
      if (ballot.partner == kNobody || is_found_out(ballot.worker)) continue;
      const Ballot* other = last_of[ballot.partner];
      last_of[ballot.worker] = &ballot;
      if (other == nullptr || other->task != task || other->label != ballot.label ||
          other->partner != ballot.worker) {
        continue;
      }
      if (first_agreed == kNobody) {
        first_agreed = ballot.label;
        continue;
      }
      ++tasks;
      if (ballot.label != first_agreed) ++conflicts;
      break;
    }
  }
  // If all wrong agreements are alike, two differ with the chance 2p(1 - p).
  return (1 - std::sqrt(std::max(1 - 2 * conflicts / tasks, 0.0))) / 2;
}

}  // namespace diorama::relations
