#pragma once

#include <cstddef>
#include <vector>

#include "services/mediator/planner/motives/links.h"
#include "services/mediator/planner/motives/stage.h"
#include "services/mediator/planner/search/state_space.h"

namespace diorama::planner {

// An intentional path so far.
struct OpenPath {
  static constexpr int kNoLink = -1;

  int want = 0;
  // The literal of its last link, which must stay true until it is needed.
  int link = kNoLink;
  // The facts of all its links.
  Bits facts;
  // Whether the last operator is on it.
  bool took_step = false;
};

// One operator as it is taken in a state, with the triggers that it sets off, and what they do for
// an intentional path. See definition.h.
class PathStep {
 public:
  PathStep(const Stage& stage, const Links& links, StateSpace& space)
      : stage_(stage), links_(links), space_(space) {}

  void Take(int op, const Bits& state);
  const Bits& after() const { return after_; }

  // Each way in which `path` can go on, by the operator or past it. One with no link starts by it.
  std::vector<OpenPath> Continue(const OpenPath& path);

  // Whether the goal of `path`, which holds after the operator, needs its last link.
  bool Completes(const OpenPath& path) { return GoalNeeds(path.want, path.link); }

 private:
  struct Change {
    int op = 0;
    Bits before;
    std::vector<int> made;
  };

  void Note(int op, const Bits& before, const Bits& after);
  bool Needs(const Change& change, int link);
  bool GoalNeeds(int want, int link);
  // Whether one of `literals`, which hold in `state`, is `link` or is derived from it.
  bool RestsOn(absl::Span<const int> literals, int link, const Bits& state);
  // Whether the operator is a delegate's, and brings about the goal of the delegation `order`.
  bool Fulfils(int order);

  const Stage& stage_;
  const Links& links_;
  StateSpace& space_;
  // The operator's, and then the triggers'.
  std::vector<Change> changes_;
  Bits after_;
  std::vector<int> derived_;
};

}  // namespace diorama::planner
