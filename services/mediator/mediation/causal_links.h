// How actions bear on a plan (Riedl, Saretto and Young, 2003). A causal link is a condition that a
// step, or the goal, needs and that must hold from when it is made true until then. Links are
// tested by running the plan, which is exact for conditional effects and derived facts too.
#pragma once

#include <cstddef>
#include <optional>

#include "services/mediator/mediation/system.h"

namespace diorama::mediation {

enum class Class { kConstituent, kConsistent, kExceptional };

const char* NameOf(Class action_class);

// A link that reaches over the present: `step` needs `fact` to have `value`.
struct BrokenLink {
  FactId fact = 0;
  bool value = true;
  // kNoAction for the goal.
  ActionId step = kNoAction;
};

struct Classing {
  Class action_class = Class::kConsistent;
  // Unless it is exceptional, the plan that is left after the action.
  Plan plan;
  std::optional<BrokenLink> broken_link;
};

// `plan` leads from `state` to the goal, or is empty, and `action` is applicable in `state`.
Classing Classify(const System& system, const State& state, const Plan& plan, ActionId action);

// The first step of a character's that depends on no earlier step of the plan, and breaks no link
// of one if it is taken now.
std::optional<size_t> FindReadyStep(const System& system, const State& state, const Plan& plan);

// `plan` without the steps that the goal does not need (Nakhost and Müller, 2010).
Plan WithoutNeedlessSteps(const System& system, const State& state, Plan plan);

}  // namespace diorama::mediation
