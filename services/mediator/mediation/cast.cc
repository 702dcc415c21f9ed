#include "services/mediator/mediation/cast.h"

#include <algorithm>
#include <string_view>

namespace diorama::mediation {
namespace {

constexpr std::string_view kFails = "-fails";

}  // namespace

bool IsFailure(const pddl::Domain& domain, const std::string& name) {
  return name.ends_with(kFails) &&
         pddl::FindAction(domain, name.substr(0, name.size() - kFails.size())) != nullptr;
}

Cast::Cast(const planner::Task& task, const std::string& player_name)
    : player(static_cast<ObjectId>(std::ranges::find(task.objects, player_name) -
                                   task.objects.begin())) {
  std::vector<bool> is_failure;
  for (const pddl::Action& schema : task.lifted->domain.actions) {
    is_failure.push_back(IsFailure(task.lifted->domain, schema.name));
  }
  for (ActionId id = 0; id < std::ssize(task.actions); ++id) {
    const planner::Action& action = task.actions[id];
    actors.push_back(action.arguments.empty() ? kNobody : action.arguments.front());
    by_text[texts.emplace_back(planner::ActionText(task, id))] = id;
    if (is_failure[action.schema]) {
      failures.push_back(id);
    } else {
      (IsPlayers(id) ? player_actions : character_actions).push_back(id);
    }
  }
  std::ranges::sort(player_actions, [&](ActionId a, ActionId b) { return texts[a] < texts[b]; });

  for (const ActionId failure : failures) {
    pddl::Step attempt = planner::ToStep(task, failure);
    attempt.action.resize(attempt.action.size() - kFails.size());
    const auto found = by_text.find(pddl::ToText(attempt));
    if (found != by_text.end() && IsPlayers(failure)) failure_of[found->second] = failure;
  }
}

}  // namespace diorama::mediation
