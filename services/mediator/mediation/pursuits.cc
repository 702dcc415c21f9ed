#include "services/mediator/mediation/pursuits.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace diorama::mediation {
namespace {

// For all of a turn's pursuits: a millisecond or two.
constexpr int64_t kPursuitWork = 300'000;

std::vector<ObjectId> FindIdle(const Moment& now, const std::vector<Event>& commands) {
  const planner::Task& task = now.system->task();
  std::vector<ObjectId> idle;
  for (const planner::Want& want : task.wants) {
    if (want.delegate < 0 && want.IsHeld(now.state) && !planner::Holds(want.goal, now.state)) {
      idle.push_back(want.character);
    }
  }
  planner::SortDistinct(idle);
  std::erase(idle, now.system->cast().player);
  Plan busy = now.plan;
  for (const Event& command : commands) busy.push_back(command.action);
  for (const ActionId step : busy) {
    for (const ObjectId agent : task.actions[step].agents) std::erase(idle, agent);
  }
  return idle;
}

// The story must not end by it either: that is for the plan.
bool IsHarmless(const Moment& now, const planner::Hope& pursuit) {
  const System& system = *now.system;
  const auto spares_the_plan = [&](const State& state) {
    return !planner::IsGoal(system.task(), state) && Works(system, state, now.plan, now.hopes);
  };
  State state = After(system, now.state, pursuit.step);
  if (!spares_the_plan(state)) return false;
  for (const ActionId step : pursuit.expected) state = After(system, state, step);
  return pursuit.expected.empty() || spares_the_plan(state);
}

}  // namespace

void LetIdleCharactersAct(Moment& now, std::vector<Event>& commands) {
  const std::shared_ptr<const System> system = now.system;
  if (system->motives() == nullptr || now.status() != Status::kPlaying) return;
  std::vector<ObjectId> idle = FindIdle(now, commands);
  if (idle.empty()) return;
  // The work may not reach to all, so they take turns at being first.
  std::ranges::rotate(idle, idle.begin() + std::ssize(now.history) % std::ssize(idle));
  const planner::Limits limits = {.work = kPursuitWork};
  planner::Budget budget(limits);
  for (size_t next = 0; next < idle.size() && budget.ok(); ++next) {
    const std::optional<planner::Hope> pursuit =
        system->motives()->Pursue(now.state, idle[next], system->cast().failures, budget);
    if (!pursuit || !IsHarmless(now, *pursuit)) continue;
    planner::MotiveCheck check = system->RecallMotives(now.state, {pursuit->step}, {*pursuit});
    if (check.lack) continue;
    Moment after = now;
    Event event = Perform(after, pursuit->step);
    if (after.others.size() < now.others.size()) continue;
    event.motives = std::move(check.motives[0]);
    commands.push_back(std::move(event));
    now = std::move(after);
  }
}

}  // namespace diorama::mediation
