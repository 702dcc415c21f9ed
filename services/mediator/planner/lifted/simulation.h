#pragma once

#include <string>
#include <vector>

#include "services/mediator/pddl/syntax.h"
#include "services/mediator/planner/budget.h"
#include "services/mediator/planner/lifted/matcher.h"
#include "services/mediator/planner/lifted/model.h"

namespace diorama::planner {

// Takes steps in a lifted task. The state is the model's shown rows. Once the budget is spent, its
// answers mean nothing.
class Simulation {
 public:
  // Only static facts are true until one of the next two is called.
  Simulation(const pddl::LiftedTask& task, Budget& budget);

  void Start();
  // A derived fact is assumed like any other.
  void Assume(const pddl::Atom& fact);

  // Empty if it can be taken.
  std::string WhyNot(const pddl::Step& step);
  // Takes the step that WhyNot() has just allowed, and returns its cost.
  double TakeAllowedStep();
  // Empty if the goal holds.
  std::string WhyNotGoal();

 private:
  std::string Explain(const Clause& clause, std::vector<Variable> bound);
  // Whether anything changed.
  bool ApplyEffects(const Schema& schema);
  void Derive();
  bool DeriveOnce(size_t derivation);
  bool FireInOrder(size_t trigger);
  void Settle();

  Budget& budget_;
  Model model_;
  Matcher matcher_;
  absl::flat_hash_map<std::string, const Schema*> actions_;
  // For each derivation and trigger, the queries that find its candidates.
  std::vector<std::vector<Query>> derivation_queries_;
  std::vector<std::vector<Query>> trigger_queries_;
  const Schema* allowed_ = nullptr;
  Binding binding_;
};

}  // namespace diorama::planner
