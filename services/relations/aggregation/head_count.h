// The two methods that take every worker at their word.
#pragma once

#include "services/relations/aggregation/ballots.h"

namespace diorama::relations {

// The commonest label. Its confidence is its share of the votes.
Aggregate MajorityVote(const Ballots& ballots);

// The rule of Hodhod, Huet and Riedl (2014): the label on which the most pairs of players agreed.
// After n agreements its confidence is 1 - pⁿ, where p is `wrong_agreement`, the chance that two
// players agree on a wrong label; and 0 while another label has as many. Workers who had no partner
// are paired with each other, once each.
Aggregate CountAgreements(const Ballots& ballots, double wrong_agreement);

}  // namespace diorama::relations
