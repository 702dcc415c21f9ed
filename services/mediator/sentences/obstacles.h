// Why something can never happen, even if nothing that is once so ever stopped being so.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "services/mediator/planner/task.h"
#include "services/mediator/sentences/story.h"

namespace diorama::sentences {

struct Literal {
  Atom fact;
  bool positive = true;

  friend auto operator<=>(const Literal&, const Literal&) = default;
};

// Each link needs the next.
struct Chain {
  std::vector<Literal> links;
  // The last link is an earlier one again. Otherwise nothing brings it about.
  bool is_circle = false;
};

class Obstacles {
 public:
  // `task` has every fact that the story leaves open, and must outlive this.
  Obstacles(const planner::Task& task, const Story& story);

  // What stands in the way of `condition`; no links if nothing does. It searches up to a budget.
  Chain Explain(const Formula& condition);

 private:
  struct Missing {
    std::vector<Literal> literals;
    int cost = 0;
  };

  bool MayBe(const Literal& literal) const;
  int CostOf(const Literal& literal) const;
  Missing MissingFrom(const Formula& formula, bool positive);
  void AddWays(std::vector<pddl::TypedName> free, const Formula& needs, std::vector<Missing>& ways);
  std::vector<Missing> WaysTo(const Literal& literal);
  bool Follow(const Literal& literal, std::vector<Literal>& path, Chain& circle);

  const planner::Task& task_;
  const Story& story_;
  // Of each fact that may be true, whether it may also be false.
  std::map<Atom, bool> may_be_true_;
  int work_ = 0;
};

}  // namespace diorama::sentences
