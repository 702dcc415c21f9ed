#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "services/mediator/mediation/possibilities.h"
#include "services/mediator/sessions/record.h"

namespace diorama::mediator {
namespace {

using mediation::ActionId;
using mediation::kNoAction;
using mediation::System;
using Texts = google::protobuf::RepeatedPtrField<std::string>;

// Each enum of the API has the values of ours, in order, after its UNSPECIFIED.
template <typename Enum>
Enum Translate(auto value) {
  return static_cast<Enum>(static_cast<int>(value) + 1);
}

void Fill(Texts& texts, std::vector<std::string> from) {
  for (std::string& text : from) texts.Add(std::move(text));
}

void AddSteps(Texts& texts, const System& system, const std::vector<ActionId>& actions) {
  for (const ActionId action : actions) {
    if (action != kNoAction) *texts.Add() = system.cast().texts[action];
  }
}

void AddEffects(Texts& texts, const System& system,
                const std::vector<mediation::EffectId>& effects) {
  for (const auto effect : effects) texts.Add(mediation::EffectText(*system.story(), effect));
}

void Fill(v1::StoryStep& message, const System& system, ActionId action) {
  pddl::Step step = planner::ToStep(system.task(), action);
  message.set_text(system.cast().texts[action]);
  message.set_name(pddl::HeadOf(step.action));
  if (const mediation::ObjectId actor = system.cast().actors[action]; actor != mediation::kNobody) {
    message.set_actor(system.task().objects[actor]);
  }
  Fill(*message.mutable_arguments(), std::move(step.arguments));
}

std::vector<std::string> FactsOnlyIn(const System& system, const planner::State& state,
                                     const planner::State& other) {
  std::vector<std::string> facts;
  for (const planner::FactId fact : state.Facts()) {
    if (!other.Has(fact)) facts.push_back(ToText(system.task().facts[fact]));
  }
  std::ranges::sort(facts);
  return facts;
}

void Fill(v1::StoryEvent& message, const System& system, const mediation::Event& event) {
  Fill(*message.mutable_step(), system, event.action);
  Fill(*message.mutable_added(), FactsOnlyIn(system, event.after, event.before));
  Fill(*message.mutable_removed(), FactsOnlyIn(system, event.before, event.after));
  message.set_observed(event.observed);
}

void AddReason(v1::StoryStep& message, const System& system, ActionId action,
               const std::vector<planner::Motive>& motives) {
  if (system.motives() == nullptr) return;
  *message.mutable_reason() = ToMessage(system.reasons().Write(action, motives));
}

void AddSettlement(v1::Turn& message, const mediation::Turn& turn) {
  const mediation::Moment& now = turn.next;
  if (turn.were_possible.size() <= now.others.size() + 1) return;
  const pddl::Problem& problem = now.system->task().lifted->problem;
  const v1::OpenFacts before = ToMessage(problem, turn.were_possible, now.assumed);
  const v1::OpenFacts after = ToMessage(problem, mediation::StillPossible(now), now.assumed);
  for (int i = 0; i < before.choices_size(); ++i) {
    const Texts& left = after.choices(i).possible();
    if (left.size() == before.choices(i).possible_size()) continue;
    for (const std::string& fact : before.choices(i).possible()) {
      if (std::ranges::count(left, fact) == 0) message.mutable_settlement()->add_ruled_out(fact);
    }
    if (left.size() == 1) message.mutable_settlement()->add_settled(left[0]);
  }
}

}  // namespace

v1::StepReason ToMessage(const planner::Reason& reason) {
  v1::StepReason message;
  message.set_text(reason.text);
  for (const planner::Reason::Motive& motive : reason.motives) {
    v1::StepReason::Motive& added = *message.add_motives();
    added.set_character(motive.character);
    added.set_intention(motive.intention);
    Fill(*added.mutable_toward(), motive.toward);
  }
  return message;
}

v1::OpenFacts ToMessage(const pddl::Problem& problem, const std::vector<int>& possible,
                        int assumed) {
  std::vector<std::set<int>> left(problem.open.size());
  for (const int possibility : possible) {
    const std::vector<int> choices = pddl::ChoicesOf(problem, possibility);
    for (size_t i = 0; i < choices.size(); ++i) left[i].insert(choices[i]);
  }
  const std::vector<int> choices = pddl::ChoicesOf(problem, assumed);
  v1::OpenFacts message;
  for (size_t i = 0; i < choices.size(); ++i) {
    v1::OpenFacts::Choice& choice = *message.add_choices();
    for (const int alternative : left[i]) choice.add_possible(ToText(problem.open[i][alternative]));
    choice.set_assumed(ToText(problem.open[i][choices[i]]));
  }
  return message;
}

v1::Session ToMessage(const mediation::Moment& now, bool with_history) {
  const System& system = *now.system;
  v1::Session session;
  session.set_status(Translate<v1::Session::Status>(now.status()));
  session.set_player(system.story()->settings.player);

  std::vector<std::string> state = FactsOnlyIn(system, now.state, {});
  for (const pddl::Atom& fact : system.task().static_facts) state.push_back(pddl::ToText(fact));
  std::ranges::sort(state);
  Fill(*session.mutable_state(), std::move(state));

  mediation::Observation seen = system.sight().Describe(system.task(), now.state);
  v1::Observation& observation = *session.mutable_observation();
  observation.set_location(seen.location);
  Fill(*observation.mutable_things(), std::move(seen.things));
  Fill(*observation.mutable_inventory(), std::move(seen.inventory));
  Fill(*observation.mutable_facts(), std::move(seen.facts));

  for (const ActionId action : mediation::Choices(now)) {
    v1::StoryStep& step = *session.add_actions();
    Fill(step, system, action);
    step.set_action_class(
        Translate<v1::StoryStep::Class>(mediation::Classify(now, action).action_class));
    const mediation::ObjectId there =
        system.sight().Look(mediation::After(system, now.state, action)).location;
    if (there != mediation::kNobody && system.task().objects[there] != seen.location) {
      step.set_destination(system.task().objects[there]);
    }
  }
  const planner::MotiveCheck check = system.RecallMotives(now.state, now.plan, now.hopes);
  for (size_t index = 0; index < now.plan.size(); ++index) {
    v1::StoryStep& step = *session.add_plan();
    Fill(step, system, now.plan[index]);
    if (index < check.motives.size())
      AddReason(step, system, now.plan[index], check.motives[index]);
  }
  if (with_history) AddSteps(*session.mutable_history(), system, now.history);
  if (const pddl::Problem& problem = system.task().lifted->problem; !problem.open.empty()) {
    *session.mutable_open_facts() = ToMessage(problem, mediation::StillPossible(now), now.assumed);
  }
  AddEffects(*session.mutable_removed_effects(), system, system.removed_effects());
  return session;
}

v1::Turn ToMessage(const mediation::Turn& turn, v1::Turn::Kind kind) {
  const System& system = *turn.next.system;
  v1::Turn message;
  message.set_kind(kind);
  message.set_status(Translate<v1::Session::Status>(turn.next.status()));
  if (turn.action != kNoAction) {
    Fill(*message.mutable_action(), system, turn.action);
    message.mutable_action()->set_action_class(Translate<v1::StoryStep::Class>(turn.action_class));
  }
  if (const auto& link = turn.broken_link) {
    const std::string fact = ToText(system.task().facts[link->fact]);
    message.mutable_broken_link()->set_condition(link->value ? fact : "(not " + fact + ")");
    if (link->step != kNoAction) {
      message.mutable_broken_link()->set_step(system.cast().texts[link->step]);
    }
  }
  for (const mediation::Attempt& attempt : turn.attempts) {
    v1::Turn::Attempt& added = *message.add_attempts();
    added.set_policy(mediation::NameOf(attempt.policy));
    added.set_result(Translate<v1::Turn::Attempt::Result>(attempt.result));
    added.set_work(static_cast<int32_t>(attempt.work));
  }
  if (turn.revision != nullptr) {
    v1::Turn::Revision& revision = *message.mutable_revision();
    AddSteps(*revision.mutable_removed_events(), system, turn.revision->removed_events);
    AddSteps(*revision.mutable_added_events(), system, turn.revision->added_events);
    AddEffects(*revision.mutable_removed_effects(), system, turn.revision->removed_effects);
  }
  message.set_failed(turn.failed);
  if (turn.outcome) Fill(*message.mutable_outcome(), system, *turn.outcome);
  for (const mediation::Event& command : turn.commands) {
    v1::StoryEvent& added = *message.add_commands();
    Fill(added, system, command);
    AddReason(*added.mutable_step(), system, command.action, command.motives);
  }
  AddSettlement(message, turn);
  return message;
}

}  // namespace diorama::mediator
