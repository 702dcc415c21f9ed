// The pairs of literals that can hold together on the way from a state to the goal, by the h²
// heuristic run forward and backward in turn (Alcázar and Torralba, 2015). A heuristic that ignores
// deletes cannot see that a step shuts off what is still to be done, and this often can.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "services/mediator/planner/search/state_space.h"

namespace diorama::planner {

class ViablePairs {
 public:
  // Roughly the work that Find() needs.
  static int64_t ExpectedWork(const SearchTask& task);

  // Nothing if the task is too large, or `work` too little to learn anything.
  static std::optional<ViablePairs> Find(const StateSpace& space, BitsView start, int64_t work);

  // The operators, not yet forbidden, that are in no plan from the start.
  const std::vector<int>& useless() const { return useless_; }

  // False if no plan goes through `state`, as it differs from its viable `parent`.
  bool Allows(BitsView parent, BitsView state) const;

  size_t Bytes() const { return 8 * rows_.size(); }

 private:
  class Finder;

  // A state's basic words.
  int words_ = 0;
  // A row for each literal, with a bit for each. The true literals come first, and then the false.
  Bits rows_;
  std::vector<int> useless_;
};

}  // namespace diorama::planner
