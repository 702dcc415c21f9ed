#include "services/mediator/mediation/system.h"

#include <algorithm>
#include <atomic>
#include <iterator>
#include <set>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/status.h"
#include "services/mediator/planner/task.h"

namespace diorama::mediation {
namespace {

// For grounding, and for each search.
constexpr size_t kMaxBytes = size_t{256} << 20;
// Roughly, with their texts and the planner's tables.
constexpr size_t kBytesPerFact = 256;
constexpr size_t kBytesPerAction = 512;
constexpr size_t kBytesPerEffect = 256;
// A tenth of a frame.
constexpr int64_t kImprovingWork = 100'000;
// Going through known worlds takes far less, but for a saved session that was made to be slow.
constexpr int64_t kRecallingWork = 5'000'000;
// No one hopeless possibility may take more than this part of the first plan's budget.
constexpr int kPossibilitiesInABudget = 8;

Replan ToReplan(planner::MotivatedResult found) {
  const Result result = found.outcome == planner::Outcome::kFound    ? Result::kSucceeded
                        : found.outcome == planner::Outcome::kNoPlan ? Result::kImpossible
                                                                     : Result::kOutOfBudget;
  return {result, found.work, std::move(found.plan), std::move(found.check.hopes)};
}

std::shared_ptr<const pddl::LiftedTask> WithFlipped(const Story& story,
                                                    const std::vector<pddl::Atom>& flipped) {
  if (flipped.empty()) return story.lifted;
  pddl::LiftedTask lifted = *story.lifted;
  const std::set<pddl::Atom> written(lifted.problem.init.begin(), lifted.problem.init.end());
  lifted.problem.init.clear();
  lifted.problem.open.clear();
  std::set_symmetric_difference(written.begin(), written.end(), flipped.begin(), flipped.end(),
                                std::back_inserter(lifted.problem.init));
  return std::make_shared<const pddl::LiftedTask>(std::move(lifted));
}

size_t BytesOf(const planner::Task& task) {
  size_t bytes = kBytesPerFact * (task.facts.size() + task.static_facts.size());
  for (const planner::Action& action : task.actions) {
    bytes += kBytesPerAction + kBytesPerEffect * action.effects.size();
  }
  return bytes;
}

std::atomic<int64_t> serials = 0;

std::string KeyOf(const Story& story, const std::vector<pddl::Atom>& flipped,
                  const std::vector<EffectId>& removed_effects) {
  std::string key = absl::StrCat(story.serial, ":", absl::StrJoin(removed_effects, ","));
  for (const pddl::Atom& fact : flipped) key += pddl::ToText(fact);
  return key;
}

}  // namespace

absl::StatusOr<std::shared_ptr<const System>> System::Ground(std::shared_ptr<const Story> story,
                                                             std::vector<pddl::Atom> flipped) {
  absl::StatusOr<planner::Task> task = planner::Ground(
      WithFlipped(*story, flipped), {.work = kMaxBudget, .memory_bytes = kMaxBytes});
  if (!task.ok()) {
    return absl::InvalidArgumentError(
        absl::StrCat("the story is too large to play: ", task.status().message()));
  }
  const ObjectId player =
      std::ranges::find(task->objects, story->settings.player) - task->objects.begin();
  Sight sight(*task, player, story->settings.sight);
  Cast cast(*task, player, sight);
  const auto grounding = std::make_shared<Grounding>(
      Grounding{std::move(story), std::move(flipped), std::move(cast), std::move(sight)});
  const std::shared_ptr<const System> system(new System(grounding, *std::move(task), {}));
  system->PlanFirst(*grounding);
  return system;
}

void System::PlanFirst(Grounding& grounding) const {
  const int count = pddl::CountPossibilities(task_.lifted->problem);
  const int64_t share = kMaxBudget / std::min(count, kPossibilitiesInABudget);
  planner::MotivatedResult found;
  bool gave_up = false;
  for (int64_t possibility = 0, work = 0; possibility < count; ++possibility) {
    gave_up |= work >= kMaxBudget;
    if (work >= kMaxBudget) break;
    found = Find(planner::InitialState(task_, static_cast<int>(possibility)), share);
    work += found.work + std::ssize(task_.facts);
    gave_up |= found.outcome > planner::Outcome::kNoPlan;
    if (found.outcome != planner::Outcome::kFound) continue;
    grounding.first_possibility = static_cast<int>(possibility);
    break;
  }
  const bool has_plan = found.outcome == planner::Outcome::kFound;
  if (!has_plan && gave_up) found.outcome = planner::Outcome::kGaveUp;
  const Settings& settings = grounding.story->settings;
  grounding.budgets = BudgetsFor(settings, has_plan ? found.work : 0);
  // A far-fetched motive is better than a dead end, but not than an action that fails.
  if (has_plan && std::ranges::count(settings.policies, Policy::kIntervene) > 0) {
    grounding.motives = found.motives;
  }
  grounding.first_plan = ToReplan(std::move(found));
}

System::System(std::shared_ptr<const Grounding> grounding, planner::Task task,
               std::vector<EffectId> removed_effects)
    : grounding_(std::move(grounding)),
      task_(std::move(task)),
      removed_effects_(std::move(removed_effects)),
      serial_(++serials),
      bytes_(BytesOf(task_)) {
  if (!planner::HasMotives(task_)) {
    planner_.emplace(task_);
    return;
  }
  motivated_.emplace(task_, cast().player);
  reasons_.emplace(task_, cast().player);
  // For its links and its two stages.
  bytes_ *= 2;
}

std::shared_ptr<const System> System::Without(std::vector<EffectId> effects) const {
  planner::Task task = task_;
  for (planner::Action& action : task.actions) {
    std::erase_if(action.effects, [&](const planner::Effect& effect) {
      return std::ranges::binary_search(effects, story()->effect_ids[action.schema][effect.source]);
    });
  }
  return std::shared_ptr<const System>(new System(grounding_, std::move(task), std::move(effects)));
}

planner::MotivatedResult System::Find(const State& state, int64_t budget) const {
  const planner::SearchOptions options = {.limits = {.work = budget, .memory_bytes = kMaxBytes},
                                          .forbidden = cast().failures,
                                          .improving_work = kImprovingWork};
  if (motivated_) return motivated_->Search(state, options, grounding_->motives);
  return {planner_->Search(state, options)};
}

Replan System::Search(const State& state, int64_t budget) const {
  return ToReplan(Find(state, budget));
}

Replan System::FirstPlan(int possibility) const {
  if (removed_effects_.empty() && possibility == first_possibility()) return grounding_->first_plan;
  return Search(planner::InitialState(task_, possibility), kMaxBudget);
}

bool System::NeedsMotive(ActionId entry) const {
  return motivated_ && entry != kNoAction &&
         std::ranges::any_of(task_.actions[entry].agents,
                             [&](ObjectId agent) { return agent != cast().player; });
}

planner::MotiveCheck System::RecallMotives(const State& state, const Plan& steps,
                                           const Hopes& hopes) const {
  if (std::ranges::none_of(steps, [&](ActionId step) { return NeedsMotive(step); })) {
    return {.motives = std::vector<std::vector<planner::Motive>>(steps.size())};
  }
  const planner::Limits limits = {.work = kRecallingWork};
  planner::Budget budget(limits);
  return planner::CheckMotives(task_, cast().player, state, steps, hopes, budget);
}

planner::MotiveCheck System::FindMotives(const State& state, const Plan& steps, int64_t budget,
                                         int64_t& work) const {
  if (std::ranges::none_of(steps, [&](ActionId step) { return NeedsMotive(step); })) {
    return RecallMotives(state, steps, {});
  }
  if (!motivated_->MayExplain(state, steps[0])) return {.lack = planner::MotiveCheck::Lack()};
  const planner::Limits limits = {.work = budget, .memory_bytes = kMaxBytes};
  planner::Budget spent(limits);
  // For setting the search up.
  spent.Spend(std::ssize(task_.actions));
  planner::MotiveCheck check =
      motivated_->Check(state, steps, grounding_->motives, cast().failures, spent);
  work += spent.work();
  return check;
}

std::vector<ActionId> System::Choices(const State& state) const {
  std::vector<ActionId> choices;
  for (const ActionId action : cast().player_actions) {
    if (planner::IsApplicable(task_, state, action)) choices.push_back(action);
  }
  return choices;
}

std::vector<std::pair<EffectId, const planner::Effect*>> System::Firing(const State& state,
                                                                        ActionId action) const {
  std::vector<std::pair<EffectId, const planner::Effect*>> firing;
  const planner::Action& ground = task_.actions[action];
  for (const planner::Effect& effect : ground.effects) {
    const EffectId id = story()->effect_ids[ground.schema][effect.source];
    if (id >= 0 && planner::Holds(effect.condition, state)) firing.emplace_back(id, &effect);
  }
  return firing;
}

absl::StatusOr<std::shared_ptr<const System>> SystemCache::Get(
    const std::shared_ptr<const Story>& story, const std::vector<pddl::Atom>& flipped,
    const std::vector<EffectId>& removed_effects) {
  std::string key = KeyOf(*story, flipped, removed_effects);
  if (auto known = systems_.Find(key)) return known;
  if (!removed_effects.empty()) {
    ASSIGN_OR_RETURN(const auto whole, Get(story, flipped, {}));
    return Without(*whole, removed_effects);
  }
  ASSIGN_OR_RETURN(const auto system, System::Ground(story, flipped));
  return systems_.Keep(std::move(key), system, system->bytes());
}

std::shared_ptr<const System> SystemCache::Without(const System& system,
                                                   std::vector<EffectId> effects) {
  effects.insert(effects.end(), system.removed_effects().begin(), system.removed_effects().end());
  std::ranges::sort(effects);
  std::string key = KeyOf(*system.story(), system.flipped(), effects);
  if (auto known = systems_.Find(key)) return known;
  return systems_.Keep(std::move(key), system.Without(std::move(effects)), system.bytes());
}

}  // namespace diorama::mediation
