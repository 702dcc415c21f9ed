// Turns what has been read into a planning task.
#pragma once

#include <set>
#include <vector>

#include "services/mediator/sentences/story.h"

namespace diorama::sentences {

struct Lowered {
  pddl::LiftedTask task;
  // What each of the task's actions was made from. Those that the story has no use for are gone.
  std::vector<const Action*> actions;
  // The predicates that are true of something at the start, or that something makes true.
  std::set<std::string> possible;
  // Those that something makes true or false.
  std::set<std::string> changing;
  // The things that can change their place.
  std::set<std::string> mobile;
};

// It settles which endings are won, and warns of what can have no effect.
Lowered Lower(Story& story);

// With kPresent and kNowhere spelt out. `kinds` gives the kinds of its free variables.
Formula SpeltOut(const Formula& formula, const std::vector<Parameter>& kinds,
                 const Lowered& lowered, const Story& story);

// Without the facts that can never be true.
Formula Pruned(const Formula& formula, const Lowered& lowered);

}  // namespace diorama::sentences
