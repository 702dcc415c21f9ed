#include "services/relations/aggregation/ballots.h"

#include <numeric>

namespace diorama::relations {

Ballots::Ballots(const std::vector<Ballot>& cast, int tasks, int workers, int labels)
    : ballots_(cast.size()), starts_(tasks + 1), workers_(workers), labels_(labels) {
  std::vector<int32_t> ends(tasks + 1);
  for (const Ballot& ballot : cast) ++ends[ballot.task + 1];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  for (const Ballot& ballot : cast) ballots_[ends[ballot.task]++] = ballot;

  std::vector<int32_t> last_place(workers, kNobody);
  int32_t kept = 0;
  for (int task = 0, next = 0; task < tasks; ++task) {
    for (; next < ends[task]; ++next) {
      int32_t& place = last_place[ballots_[next].worker];
      if (place < starts_[task]) place = kept++;
      ballots_[place] = ballots_[next];
    }
    starts_[task + 1] = kept;
  }
  ballots_.resize(kept);
}

}  // namespace diorama::relations
