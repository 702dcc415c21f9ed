#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "services/relations/aggregation/ballots.h"

namespace diorama::relations {

enum class Method { kDefault, kDawidSkene, kMajority, kPaper };

// Players who do not know still favour a few labels, so it is more than the 1/8 of pure chance.
inline constexpr double kDefaultWrongAgreement = 0.2;

// "default", "dawid-skene", "majority" or "paper", in any case. The error lists them.
absl::StatusOr<Method> ReadMethod(const std::string& name);
std::string NameOf(Method method);

// INVALID_ARGUMENT if `method` would need more than a few gigabytes or a minute for `ballots`.
absl::Status CheckSize(const Ballots& ballots, Method method);

Aggregate AggregateBy(Method method, const Ballots& ballots,
                      double wrong_agreement = kDefaultWrongAgreement);

// The paper's p, from the votes: the chance that partners who agree are wrong, up to 1/2. It shows
// in how often a task's first two agreements differ, long before a clique's members are known one
// by one. Workers whom `reliability` has found out over many votes no longer count.
double EstimateWrongAgreement(const Ballots& ballots, const std::vector<double>& reliability);

// Dawid and Skene (1979): each worker has a confusion matrix, the chance of each answer given each
// truth, and expectation-maximisation estimates the matrices and the truths in turn.

// As they describe it. With few votes a worker, most of a matrix is noise.
Aggregate PlainDawidSkene(const Ballots& ballots);

// Each worker's matrix is shrunk toward the whole crowd's, made sharper or blunter by that worker's
// one reliability. How far is learned from the votes, as whatever best predicts a vote that is left
// out, so there is nothing to tune for a set.
Aggregate ShrunkDawidSkene(const Ballots& ballots);

// The commonest label. Its confidence is its share of the votes.
Aggregate MajorityVote(const Ballots& ballots);

// The rule of Hodhod, Huet and Riedl (2014): the label on which the most pairs of players agreed.
// After n agreements its confidence is 1 - pⁿ, where p is `wrong_agreement`, the chance that two
// players agree on a wrong label; and 0 while another label has as many. Workers who had no partner
// are paired with each other, once each.
Aggregate CountAgreements(const Ballots& ballots, double wrong_agreement);

}  // namespace diorama::relations
