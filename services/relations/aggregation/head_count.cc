#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "services/relations/aggregation/method.h"

namespace diorama::relations {
namespace {

// How often each worker is with the outcome, by Laplace's rule.
std::vector<double> Concord(const Ballots& ballots, const std::vector<Outcome>& outcomes) {
  std::vector<double> hits(ballots.workers(), 1);
  std::vector<double> tries(ballots.workers(), 2);
  for (const Ballot& ballot : ballots.all()) {
    if (ballots.Of(ballot.task).size() < 2) continue;
    if (ballot.label == outcomes[ballot.task].label) ++hits[ballot.worker];
    ++tries[ballot.worker];
  }
  for (size_t worker = 0; worker < hits.size(); ++worker) hits[worker] /= tries[worker];
  return hits;
}

struct Support {
  int pairs = 0;
  int lone = 0;  // Workers with no partner.
  int votes = 0;

  int Agreements() const { return pairs + lone / 2; }
};

// A worker with three games' votes, most of them wrong, is found out.
constexpr int kVotesToKnow = 30;
constexpr double kPoorReliability = 0.5;
// Tasks without a conflict that are assumed, so that the first conflict proves little.
constexpr double kAssumedTasks = 10;

}  // namespace

Aggregate MajorityVote(const Ballots& ballots) {
  std::vector<Outcome> outcomes(ballots.tasks());
  std::vector<int> votes(ballots.labels());
  for (int task = 0; task < ballots.tasks(); ++task) {
    const std::span<const Ballot> cast = ballots.Of(task);
    if (cast.empty()) continue;
    for (const Ballot& ballot : cast) ++votes[ballot.label];
    const int best = std::ranges::max(cast, {}, [&](const Ballot& ballot) {
                       return std::pair(votes[ballot.label], -ballot.label);
                     }).label;
    outcomes[task] = {best, votes[best] / static_cast<double>(cast.size())};
    for (const Ballot& ballot : cast) votes[ballot.label] = 0;
  }
  return {outcomes, Concord(ballots, outcomes)};
}

Aggregate CountAgreements(const Ballots& ballots, double wrong_agreement) {
  std::vector<Outcome> outcomes(ballots.tasks());
  std::vector<Support> support(ballots.labels());
  std::vector<const Ballot*> ballot_of(ballots.workers());
  for (int task = 0; task < ballots.tasks(); ++task) {
    const std::span<const Ballot> cast = ballots.Of(task);
    if (cast.empty()) continue;
    for (const Ballot& ballot : cast) ballot_of[ballot.worker] = &ballot;
    for (const Ballot& ballot : cast) {
      ++support[ballot.label].votes;
      if (ballot.partner == kNobody) {
        ++support[ballot.label].lone;
        continue;
      }
      const Ballot* other = ballot_of[ballot.partner];
      if (other == nullptr || other->label != ballot.label) continue;
      // Two who name each other are one pair, and one who names themselves is none.
      if (other->partner != ballot.worker || ballot.worker < other->worker) {
        ++support[ballot.label].pairs;
      }
    }
    const int best = std::ranges::max(cast, {}, [&](const Ballot& ballot) {
                       const Support& its = support[ballot.label];
                       return std::tuple(its.Agreements(), its.votes, -ballot.label);
                     }).label;
    const int agreements = support[best].Agreements();
    const bool tied = std::ranges::any_of(cast, [&](const Ballot& ballot) {
      return ballot.label != best && support[ballot.label].Agreements() == agreements;
    });
    outcomes[task] = {best, tied ? 0 : 1 - std::pow(wrong_agreement, agreements)};
    for (const Ballot& ballot : cast) {
      support[ballot.label] = {};
      ballot_of[ballot.worker] = nullptr;
    }
  }
  return {outcomes, Concord(ballots, outcomes)};
}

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
