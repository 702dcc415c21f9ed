#include "services/mediator/mediation/mediator.h"

#include <algorithm>
#include <deque>
#include <numeric>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "common/status.h"
#include "common/utf8.h"
#include "services/mediator/mediation/possibilities.h"
#include "services/mediator/mediation/pursuits.h"
#include "services/mediator/planner/task.h"

namespace diorama::mediation {
namespace {

template <typename Number>
size_t BytesOf(const std::vector<Number>& numbers) {
  return numbers.size() * sizeof(Number);
}

template <typename Number>
absl::string_view Raw(const std::vector<Number>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), BytesOf(numbers)};
}

size_t BytesOf(const Hopes& hopes) {
  size_t bytes = hopes.size() * sizeof(planner::Hope);
  for (const planner::Hope& hope : hopes) bytes += BytesOf(hope.expected);
  return bytes;
}

// No one hopeless possibility may take more than this part of the budget for settling.
constexpr int64_t kPossibilitiesInABudget = 3;
constexpr int64_t kWorkPerPossibility = 200;

// How far Foresee() looks: in turns, and in work (a tenth of a second), a move counting for some.
constexpr int kForesightDepth = 2;
constexpr int64_t kForesightWork = 10'000'000;
constexpr int64_t kWorkPerMove = 10'000;

Turn Opening(std::shared_ptr<const System> system, int assumed,
             std::vector<EffectId> seen_effects) {
  Replan first = system->FirstPlan(assumed);
  Moment now = {.system = std::move(system),
                .plan = std::move(first.plan),
                .seen_effects = std::move(seen_effects),
                .hopes = std::move(first.hopes),
                .assumed = assumed};
  now.state = now.start();
  now.plan = WithoutNeedlessSteps(now);
  return {.next = std::move(now), .attempts = {{Policy::kAccommodate, first.result, first.work}}};
}

void Adopt(Moment& now, const auto& planned) {
  now.plan = planned.plan;
  now.hopes = planned.hopes;
}

void CommandCharacters(Turn& turn) {
  Moment& now = turn.next;
  const System& system = *now.system;
  if (planner::IsGoal(system.task(), now.state)) now.plan.clear();
  now.plan = WithoutNeedlessSteps(now);
  while (const std::optional<Plan> plan = WithReadyStepFirst(now)) {
    planner::MotiveCheck check = system.RecallMotives(now.state, *plan, now.hopes);
    turn.commands.push_back(Perform(now, plan->front()));
    if (!check.motives.empty()) turn.commands.back().motives = std::move(check.motives[0]);
    now.plan.assign(plan->begin() + 1, plan->end());
    if (planner::IsGoal(system.task(), now.state)) now.plan.clear();
  }
  LetIdleCharactersAct(now, turn.commands);
}

void Flip(std::set<pddl::Atom>& facts, const pddl::Atom& fact) {
  if (facts.erase(fact) == 0) facts.insert(fact);
}

}  // namespace

std::shared_ptr<const Replan> GameTree::ReplanFrom(const System& system, const State& state,
                                                   int64_t budget) {
  std::string key = absl::StrCat(system.serial(), " ", budget, " ", Raw(state.words()));
  if (auto known = replans_.Find(key)) return known;
  ++searches_;
  const auto replan = std::make_shared<const Replan>(system.Search(state, budget));
  return replans_.Keep(std::move(key), replan,
                       sizeof(Replan) + BytesOf(replan->plan) + BytesOf(replan->hopes));
}

std::shared_ptr<const Revision> GameTree::RevisionFor(const Moment& now, ActionId action,
                                                      int64_t budget, SystemCache& systems) {
  std::string key =
      absl::StrCat(now.system->serial(), " ", budget, " ", action, " ", now.assumed, " ",
                   now.history.size(), " ", Raw(now.history), Raw(now.seen_effects));
  if (auto known = revisions_.Find(key)) return known;
  ++searches_;
  const auto revision = std::make_shared<const Revision>(Revise(now, action, budget, systems));
  return revisions_.Keep(std::move(key), revision,
                         sizeof(Revision) + BytesOf(revision->history) + BytesOf(revision->plan) +
                             BytesOf(revision->state.words()) + BytesOf(revision->hopes));
}

absl::StatusOr<Turn> Mediator::Begin(const std::shared_ptr<const Story>& story) {
  ASSIGN_OR_RETURN(auto system, systems_.Get(story, {}, {}));
  Turn turn = Opening(system, system->first_possibility(), {});
  turn.were_possible.resize(pddl::CountPossibilities(story->lifted->problem));
  std::iota(turn.were_possible.begin(), turn.were_possible.end(), 0);
  ListOthers(turn.next, turn.were_possible);
  return turn;
}

Turn Mediator::Act(const Moment& now, ActionId action) {
  Turn turn{.next = now, .action = action, .were_possible = StillPossible(now)};
  const System& system = *now.system;
  // A plan that was stored before its characters had motives gives way, if it can.
  if (system.RecallMotives(now.state, now.plan, now.hopes).lack) {
    const auto replan = tree_.ReplanFrom(system, now.state, system.budgets().accommodate);
    if (replan->result == Result::kSucceeded) Adopt(turn.next, *replan);
  }
  if (action == kNoAction) {
    turn.next.history.push_back(kNoAction);
  } else {
    TakeAction(turn);
  }
  CommandCharacters(turn);
  KeepThoseThatOfferTheSame(turn.next);
  return turn;
}

void Mediator::TakeAction(Turn& turn) {
  Moment& now = turn.next;
  const std::shared_ptr<const System> system = now.system;
  Classification classified = Classify(now, turn.action);
  turn.action_class = classified.action_class;
  turn.broken_link = classified.broken_link;
  if (!now.others.empty()) {
    const Attempt ending = Settle(turn, /*budget=*/0);
    if (ending.result == Result::kSucceeded) return turn.attempts.push_back(ending);
  }
  // The player needs no motive, but whoever must go along with them does.
  int64_t work = 0;
  if (turn.action_class != Class::kConstituent &&
      system->FindMotives(now.state, {turn.action}, system->budgets().intervene, work).lack) {
    turn.attempts.push_back({Policy::kIntervene, Result::kSucceeded, work});
    turn.failed = true;
    now.history.push_back(kNoAction);
  } else if (now.status() == Status::kDeadEnd) {
    turn.attempts.push_back(Accommodate(turn, DeadEndBudget(system->budgets())));
    if (!turn.outcome) turn.outcome = Perform(now, turn.action);
  } else if (turn.action_class == Class::kExceptional) {
    Mediate(turn);
  } else {
    turn.outcome = Perform(now, turn.action);
    now.plan = std::move(classified.plan);
  }
}

void Mediator::Mediate(Turn& turn) {
  const std::shared_ptr<const System> system = turn.next.system;
  const Budgets& budgets = system->budgets();
  std::vector<Policy> policies = system->story()->settings.policies;
  if (!turn.next.others.empty()) {
    policies.insert(policies.begin() + (policies[0] == Policy::kAccommodate), Policy::kSettle);
  }
  for (const Policy policy : policies) {
    turn.attempts.push_back(policy == Policy::kAccommodate ? Accommodate(turn, budgets.accommodate)
                            : policy == Policy::kSettle    ? Settle(turn, budgets.accommodate)
                            : policy == Policy::kRevise    ? Revise(turn, budgets.revise)
                                                           : Intervene(turn, budgets.intervene));
    if (turn.attempts.back().result == Result::kSucceeded) return;
  }
  turn.outcome = Perform(turn.next, turn.action);
  turn.next.plan.clear();
}

Attempt Mediator::Settle(Turn& turn, int64_t budget) {
  Moment& now = turn.next;
  const System& system = *now.system;
  const planner::Task& task = system.task();
  Attempt attempt = {Policy::kSettle};
  if (planner::IsGoal(task, After(system, now.state, turn.action))) return attempt;
  const int64_t share = std::max<int64_t>(1, budget / kPossibilitiesInABudget);
  const int64_t proving = system.budgets().revise;
  for (const Possibility& other : now.others) {
    const State after = After(system, other.state, turn.action);
    if (budget == 0 && !planner::IsGoal(task, after)) continue;
    if (attempt.work >= std::max(budget, proving))
      return {Policy::kSettle, Result::kOutOfBudget, attempt.work};
    auto replan = tree_.ReplanFrom(system, after, share);
    attempt.work += kWorkPerPossibility + replan->work;
    if (replan->result == Result::kOutOfBudget) attempt.result = Result::kOutOfBudget;
    if (replan->result != Result::kSucceeded) continue;
    std::optional<Past> past = PastOf(now, other.number, proving, attempt.work);
    if (!past || system.FindMotives(past->state, {turn.action}, proving, attempt.work).lack)
      continue;
    // An unseen step that had no motive there is gone.
    if (past->state != other.state) {
      replan = tree_.ReplanFrom(system, After(system, past->state, turn.action), share);
      attempt.work += replan->work;
      if (replan->result != Result::kSucceeded) continue;
    }
    Assume(now, other.number, *std::move(past));
    turn.outcome = Perform(now, turn.action);
    Adopt(now, *replan);
    return {Policy::kSettle, Result::kSucceeded, attempt.work};
  }
  return attempt;
}

Attempt Mediator::Accommodate(Turn& turn, int64_t budget) {
  Moment& now = turn.next;
  const auto replan =
      tree_.ReplanFrom(*now.system, After(*now.system, now.state, turn.action), budget);
  if (replan->result == Result::kSucceeded) {
    turn.outcome = Perform(now, turn.action);
    Adopt(now, *replan);
  }
  return {Policy::kAccommodate, replan->result, replan->work};
}

Attempt Mediator::Revise(Turn& turn, int64_t budget) {
  Moment& now = turn.next;
  const auto revision = tree_.RevisionFor(now, turn.action, budget, systems_);
  if (revision->result == Result::kSucceeded) {
    if (!revision->removed_effects.empty()) {
      now.system = systems_.Without(*now.system, revision->removed_effects);
    }
    now.history = revision->history;
    now.state = revision->state;
    ListOthers(now, StillPossible(now));
    turn.outcome = Perform(now, turn.action);
    Adopt(now, *revision);
    turn.revision = revision;
  }
  return {Policy::kRevise, revision->result, revision->work};
}

// The "-fails" form is used only if the story survives it. Failing with no effect always works.
Attempt Mediator::Intervene(Turn& turn, int64_t budget) {
  Moment& now = turn.next;
  const System& system = *now.system;
  Attempt attempt{Policy::kIntervene, Result::kSucceeded};
  turn.failed = true;
  const auto found = system.cast().failure_of.find(turn.action);
  if (found != system.cast().failure_of.end() &&
      planner::IsApplicable(system.task(), now.state, found->second)) {
    const State after = After(system, now.state, found->second);
    bool survives = Works(system, after, now.plan, now.hopes);
    if (!survives) {
      const auto replan = tree_.ReplanFrom(system, after, budget);
      attempt.work = replan->work;
      survives = replan->result == Result::kSucceeded;
      if (survives) Adopt(now, *replan);
      if (replan->result == Result::kOutOfBudget) {
        turn.attempts.push_back(
            {Policy::kIntervene, replan->result, std::exchange(attempt.work, 0)});
      }
    }
    if (survives) {
      turn.outcome = Perform(now, found->second);
      return attempt;
    }
  }
  now.history.push_back(kNoAction);
  return attempt;
}

absl::StatusOr<Turn> Mediator::Toggle(const Moment& now, const std::vector<pddl::Atom>& facts) {
  const std::shared_ptr<const Story>& story = now.system->story();
  const pddl::LiftedTask& lifted = *story->lifted;
  std::set<pddl::Atom> flipped(lifted.problem.init.begin(), lifted.problem.init.end());
  for (const pddl::Atom& fact : planner::TrueAtoms(now.system->task(), now.state)) {
    if (!IsDerived(lifted.domain, fact)) Flip(flipped, fact);
  }
  for (const pddl::Atom& fact : std::set(facts.begin(), facts.end())) {
    RETURN_IF_ERROR(CheckToggle(*story, fact));
    Flip(flipped, fact);
  }
  ASSIGN_OR_RETURN(auto system, systems_.Get(story, {flipped.begin(), flipped.end()},
                                             now.system->removed_effects()));
  return Opening(std::move(system), 0, now.seen_effects);
}

void Mediator::Foresee(const Moment& now, const std::function<bool()>& stop) {
  std::deque<std::pair<Moment, int>> frontier = {{now, 1}};
  absl::flat_hash_set<State> reached = {now.state};
  int64_t work = 0;
  for (; !frontier.empty(); frontier.pop_front()) {
    const auto& [moment, depth] = frontier.front();
    std::vector<ActionId> moves = Choices(moment);
    // A player more often follows the plan than not.
    std::stable_partition(moves.begin(), moves.end(), [&plan = moment.plan](ActionId move) {
      return std::ranges::count(plan, move) > 0;
    });
    for (const ActionId move : moves) {
      if (work >= kForesightWork || stop()) return;
      Turn turn = Act(moment, move);
      work += kWorkPerMove;
      for (const Attempt& attempt : turn.attempts) work += attempt.work;
      if (depth < kForesightDepth && reached.insert(turn.next.state).second) {
        frontier.emplace_back(std::move(turn.next), depth + 1);
      }
    }
  }
}

std::vector<ActionId> Choices(const Moment& now) {
  if (now.status() == Status::kGoalReached) return {};
  return now.system->Choices(now.state);
}

absl::StatusOr<ActionId> FindChoice(const Moment& now, const pddl::Step& step) {
  const System& system = *now.system;
  const std::string text = pddl::ToText(step);
  const auto refuse = [&](const auto&... why) {
    return absl::FailedPreconditionError(absl::StrCat("cannot do ", Quoted(text), ": ", why...));
  };
  if (now.status() == Status::kGoalReached) return refuse("the story has reached its goal");
  if (IsFailure(system.task().lifted->domain, step.action)) {
    return refuse("only intervention may use it");
  }
  const auto found = system.cast().by_text.find(text);
  if (found == system.cast().by_text.end() ||
      !planner::IsApplicable(system.task(), now.state, found->second)) {
    return refuse(planner::WhyNot(system.task(), now.state, step));
  }
  if (!system.cast().IsPlayers(found->second)) {
    return refuse("its actor, the first character that it names, is not the player, ",
                  system.story()->settings.player);
  }
  return found->second;
}

}  // namespace diorama::mediation
