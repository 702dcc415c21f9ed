// What the player reads settles open facts, as what they see does.
#include <algorithm>
#include <string>
#include <vector>

#include "services/mediator/telling/narrator.h"

namespace diorama::telling {
namespace {

using planner::State;

// Whether the states differ in a fact that some wording depends on.
bool MayReadOtherwise(const Script& script, const planner::Task& task, const State& a,
                      const State& b) {
  const auto has_more = [&](const State& one, const State& other) {
    return std::ranges::any_of(one.Facts(), [&](planner::FactId fact) {
      return !other.Has(fact) && script.DependsOn(task.facts[fact].predicate);
    });
  };
  return has_more(a, b) || has_more(b, a);
}

// All that the player can read without taking a turn.
Names Readable(const Script& script, const Surroundings& here) {
  Names texts = {here.Description(), here.Objective()};
  for (const std::string& thing : here.things()) texts.push_back(here.Examined(thing));
  for (const std::string& topic : here.Topics()) texts.push_back(here.Examined(topic));
  for (const v1::Remark& remark : script.staging().remarks()) {
    if (!remark.when().empty() && here.Sees(remark.speaker()))
      texts.push_back(here.Remark(remark.speaker(), remark.about()));
  }
  for (const v1::Campaign::Passage& passage : script.staging().campaign().announcements())
    texts.push_back(script.Match(passage.when(), here.facts()) ? passage.text() : "");
  const v1::Campaign::Passage* ending = here.Ending();
  texts.push_back(ending == nullptr ? "" : ending->title() + ending->text());
  return texts;
}

// Null if `moment` had ruled it out.
const State* StateIn(const mediation::Moment& moment, int possibility) {
  if (possibility == moment.assumed) return &moment.state;
  const auto found = std::ranges::find(moment.others, possibility, &mediation::Possibility::number);
  return found == moment.others.end() ? nullptr : &found->state;
}

}  // namespace

bool Narrator::WouldTellAlike(const mediation::Turn& turn, State state) const {
  const auto follows = [&](const mediation::Event& event) {
    if (!planner::IsApplicable(system_.task(), state, event.action)) return true;
    const mediation::Event there = {event.action, state, After(system_, state, event.action)};
    state = there.after;
    const bool may_differ = MayReadOtherwise(script_, system_.task(), event.before, there.before) ||
                            MayReadOtherwise(script_, system_.task(), event.after, there.after);
    return !event.observed || !may_differ || Told(there) == Told(event);
  };
  return (!turn.outcome || follows(*turn.outcome)) && std::ranges::all_of(turn.commands, follows);
}

std::vector<mediation::Possibility> Narrator::OthersToldAlike(const mediation::Moment& before,
                                                              const mediation::Turn& turn) const {
  const Names readable = Readable(script_, here_);
  std::vector<mediation::Possibility> others = now_.others;
  std::erase_if(others, [&](const mediation::Possibility& other) {
    const State* earlier = StateIn(before, other.number);
    if (earlier != nullptr && !WouldTellAlike(turn, *earlier)) return true;
    return MayReadOtherwise(script_, system_.task(), now_.state, other.state) &&
           Readable(script_, Surroundings(script_, system_, other.state)) != readable;
  });
  return others;
}

}  // namespace diorama::telling
