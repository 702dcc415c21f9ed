#include "services/mediator/planner/motives/story_validation.h"

#include <algorithm>
#include <optional>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/status.h"
#include "services/mediator/planner/motives/motivated_planner.h"

namespace diorama::planner {
namespace {

// Grounding keeps every step that can be taken, so each of a valid plan's is there.
std::vector<ActionId> FindActions(const Task& task, const std::vector<pddl::Step>& plan) {
  absl::flat_hash_map<std::string, ActionId> by_text;
  for (ActionId action = 0; action < std::ssize(task.actions); ++action) {
    by_text[ToText(ToStep(task, action))] = action;
  }
  std::vector<ActionId> actions;
  for (const pddl::Step& step : plan) actions.push_back(by_text.at(ToText(step)));
  return actions;
}

// "it leads to nothing that ann intends: (has ann key)".
std::string WhyUnexplained(const Task& task, const State& state, ObjectId character) {
  constexpr size_t kMaxListed = 5;
  std::vector<std::string> goals;
  for (const Want& want : task.wants) {
    if (want.character == character && want.delegate < 0 && want.IsHeld(state) &&
        !Holds(want.goal, state) && goals.size() < kMaxListed) {
      goals.push_back(want.goal_text);
    }
  }
  const std::string& name = task.objects[character];
  if (goals.empty()) return absl::StrCat(name, " has no motive, and no intention that is unmet");
  return absl::StrCat(name, " has no motive: it cannot lead to ", absl::StrJoin(goals, " or "));
}

// Empty if every step is explained.
absl::StatusOr<std::string> FindLack(const Task& task, const MotivatedPlanner& planner, State state,
                                     const std::vector<pddl::Step>& plan, const Limits& limits) {
  const std::vector<ActionId> actions = FindActions(task, plan);
  Budget budget(limits);
  const auto lack = planner.Check(state, actions, Motives::kAny, {}, budget).lack;
  if (!lack) return "";
  const std::string step = absl::StrCat("step ", lack->step + 1, ", ", ToText(plan[lack->step]));
  RETURN_IF_ERROR(budget.ToStatus(
      absl::StrCat("while looking for a motive of ", task.objects[lack->character], " in ", step)));
  for (size_t i = 0; i < lack->step; ++i) state = Apply(task, state, actions[i]);
  return absl::StrCat(step, ": ", WhyUnexplained(task, state, lack->character));
}

}  // namespace

ObjectId FindPlayer(const Task& task) {
  const auto found = std::ranges::find(task.objects, pddl::PlayerOf(task.lifted->problem));
  return found == task.objects.end() ? kNoPlayer
                                     : static_cast<ObjectId>(found - task.objects.begin());
}

absl::StatusOr<Verdict> ValidateStory(const std::shared_ptr<const pddl::LiftedTask>& lifted,
                                      const std::vector<pddl::Step>& plan, const Limits& limits) {
  const int possibilities = pddl::CountPossibilities(lifted->problem);
  std::optional<Task> task;
  std::optional<MotivatedPlanner> planner;
  Verdict refusal;
  for (int possibility = 0; possibility < possibilities; ++possibility) {
    ASSIGN_OR_RETURN(Verdict verdict,
                     possibility == 0 ? Validate(*lifted, plan, limits)
                                      : Validate(pddl::Assume(*lifted, possibility), plan, limits));
    if (!verdict.valid) {
      if (possibility == 0) refusal = verdict;
      continue;
    }
    if (lifted->domain.aims.empty()) return verdict;
    if (!task) {
      ASSIGN_OR_RETURN(task, Ground(lifted, limits));
      if (!HasMotives(*task)) return verdict;
      planner.emplace(*task, FindPlayer(*task));
    }
    ASSIGN_OR_RETURN(refusal.reason,
                     FindLack(*task, *planner, InitialState(*task, possibility), plan, limits));
    if (refusal.reason.empty()) return verdict;
  }
  if (possibilities > 1) refusal.reason += "; nor does another choice from (oneof …) make it valid";
  return refusal;
}

}  // namespace diorama::planner
