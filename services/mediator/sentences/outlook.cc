#include "services/mediator/sentences/outlook.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "common/words.h"
#include "services/mediator/adapters/planners.h"
#include "services/mediator/pddl/reader.h"
#include "services/mediator/sentences/english.h"
#include "services/mediator/sentences/obstacles.h"
#include "services/mediator/sentences/pattern.h"

namespace diorama::sentences {
namespace {

using planner::Outcome;

// About a tenth of a second each: an author waits for these as they type.
constexpr int64_t kSearchWork = 10'000'000;
constexpr size_t kMostSearches = 6;

adapters::Solution Solve(pddl::LiftedTask task) {
  return adapters::Solve(std::make_shared<const pddl::LiftedTask>(std::move(task)),
                         {.limits = {.work = kSearchWork}})
      .value_or(adapters::Solution());
}

// "the chest must be open", where `helper` is "must".
std::string InWords(const Literal& literal, const std::string& helper, const Story& story) {
  const auto& [name, arguments] = literal.fact;
  const auto found = story.predicates.find(name);
  if (found == story.predicates.end())
    return absl::StrCat(story.The(arguments[0]), " ", helper, " come to want that");
  const Predicate& predicate = found->second;
  if (arguments.empty()) {
    for (const Passage& ending : story.endings) {
      if (ending.when.atom == literal.fact && predicate.phrase.empty())
        return absl::StrCat("the story ", helper, " come to ", Shown(ending.source));
    }
    return absl::StrCat("it ", helper, " happen that ",
                        predicate.phrase.empty() ? name : predicate.phrase);
  }
  const std::string phrase = literal.positive              ? predicate.phrase
                             : !predicate.opposite.empty() ? predicate.opposite
                                                           : "cease to " + predicate.phrase;
  return absl::StrCat(story.The(arguments[0]), " ", helper, " ",
                      absl::StrReplaceAll(phrase, {{"the ?2", story.The(arguments.back())}}));
}

std::string CureFor(const Literal& literal, const Story& story) {
  const auto& [predicate, arguments] = literal.fact;
  const std::string* placed = PlacedBy(literal.fact);
  if (arguments.empty()) return "nothing brings that about; check the conditions of its rule";
  const std::string first = story.The(arguments[0]);
  if (predicate == "locked" && !literal.positive)
    return absl::StrCat("nothing unlocks it; write \"The key unlocks ", first,
                        ".\", or a rule with \"now ", first, " is unlocked\"");
  if (predicate == "closed" && !literal.positive && !story.At(arguments[0]).Is("openable"))
    return absl::StrCat("nothing opens it; write \"", Capitalised(first), " is openable.\"");
  if (predicate == "knows")
    return absl::StrCat("nobody can tell of it; say who knows it, or write \"The letter reveals ",
                        story.The(arguments[1]), ".\"");
  if (placed != nullptr && literal.positive) {
    const Thing& thing = story.At(*placed);
    const std::string the = story.The(*placed);
    const char* is = thing.plural ? " are " : " is ";
    if (thing.holder.empty())
      return absl::StrCat(the, is, "nowhere; write \"", Capitalised(the), is, "in …\"");
    if (*placed == story.player)
      return "no way leads there; join it to a room, as in \"… is north of the Hall.\"";
    if (story.IsA(*placed, kPerson))
      return absl::StrCat(the, " does not go there; write \"", Capitalised(the),
                          " wants to be in …\", and see that a way leads there");
    if (!thing.Is("portable"))
      return absl::StrCat(the, is, "fixed in place; write \"", Capitalised(the), is, "portable.\"");
    if (thing.relation == "has" && thing.holder != story.player)
      return absl::StrCat(story.The(thing.holder),
                          " never parts with it; write a rule with \"now the player has ", the,
                          "\"");
  }
  const std::string clause =
      absl::StrReplaceAll(InWords(literal, "%", story), {{"% be ", "is "}, {"% have ", "has "}});
  return clause.find('%') != std::string::npos
             ? "nothing makes it so; write an action or a rule that does, with \"now\""
             : "nothing makes it so; write an action or a rule with \"now " + clause + "\"";
}

std::string InWords(const Chain& chain, const Story& story) {
  std::string text = InWords(chain.links[0], "can never", story);
  for (size_t i = 1; i < chain.links.size(); ++i)
    absl::StrAppend(&text, i == 1 ? ". For that, " : ", and for that ",
                    InWords(chain.links[i], "must", story));
  return text + (chain.is_circle ? ", which goes in a circle; move one of these, or add another way"
                                 : (chain.links.size() > 1 ? ", but " : ", since ") +
                                       CureFor(chain.links.back(), story));
}

std::string InWords(const pddl::Step& step, const Lowered& lowered, const Story& story) {
  const Action& action = **std::ranges::find(lowered.actions, step.action, &Action::name);
  std::vector<std::pair<std::string, std::string>> names;
  for (size_t i = 0; i < step.arguments.size(); ++i) {
    names.emplace_back("the " + action.parameters[i].variable, story.The(step.arguments[i]));
    names.emplace_back(action.parameters[i].variable, story.At(step.arguments[i]).text);
  }
  const std::string phrase = absl::StrReplaceAll(action.phrase, names);
  const std::string& doer = step.arguments[0];
  return Capitalised(doer == story.player ? "you " + phrase
                                          : story.The(doer) + " " + ThirdPerson(phrase)) +
         ".";
}

// For a victory whose every part could be reached, if nothing were ever used up or shut again.
std::string WhyNotAll(const pddl::LiftedTask& task, const Formula& victory, const Story& story) {
  pddl::LiftedTask eased = task;
  std::erase(eased.domain.requirements, ":intentionality");
  for (pddl::Action& action : eased.domain.actions) action.agents.clear();
  if (eased.domain.requirements != task.domain.requirements &&
      Solve(eased).outcome == Outcome::kFound)
    return "it needs a character to do what serves nothing that they want; give them a want, as in "
           "\"Martha wants the letter.\"";
  for (pddl::Derivation& lost : eased.domain.derivations) lost.body = Never();
  if (!eased.domain.derivations.empty() && Solve(eased).outcome == Outcome::kFound)
    return "every way to it loses the story first; loosen an ending that is lost";
  std::vector<Formula> parts = Conjuncts(victory);
  parts.resize(std::min(parts.size(), kMostSearches));
  for (const Formula& part : parts) {
    const bool positive = part.kind != Formula::Kind::kNot;
    const Formula& fact = positive ? part : part.parts[0];
    eased.problem.goal = part;
    if (fact.kind == Formula::Kind::kAtom &&
        (parts.size() == 1 || Solve(eased).outcome == Outcome::kNoPlan))
      return InWords(Literal{fact.atom, positive}, "can never", story) +
             ", since one step on the way spoils another; look for something that is used up, or a "
             "way with no way back";
  }
  return "each part of this can happen, but never all at once; ask for less, or add a way to undo "
         "something";
}

}  // namespace

Names Foresee(const PddlText& text, const Lowered& lowered, Story& story) {
  Names walkthrough;
  const auto is_won = [](const Passage& ending) {
    return ending.outcome == Passage::Outcome::kWon;
  };
  const auto reading = pddl::ReadTask({"domain", text.domain}, {"problem", text.problem});
  if (!reading.ok())
    story.faults.Fail({},
                      absl::StrCat("the story is too much for PDDL: ", reading.status().message()));
  if (!reading.ok() || std::ranges::none_of(story.endings, is_won)) return walkthrough;
  const adapters::Solution solution = Solve(reading->task);
  for (const pddl::Step& step : solution.plan) walkthrough.push_back(InWords(step, lowered, story));
  const Passage& first = *std::ranges::find_if(story.endings, is_won);
  if (solution.outcome == Outcome::kFound && solution.plan.empty())
    story.faults.Warn(first.source,
                      "the story is won before it begins; end it on something that is not yet so");
  if (solution.outcome == Outcome::kFound && story.endings.size() == 1) return walkthrough;

  const PddlText open =
      story.open_facts.empty() ? PddlText() : WritePddl(story, lowered, "", /*all_true=*/true);
  const auto widest = story.open_facts.empty()
                          ? reading
                          : pddl::ReadTask({"domain", open.domain}, {"problem", open.problem});
  if (!widest.ok()) return walkthrough;
  const auto ground = planner::Ground(std::make_shared<const pddl::LiftedTask>(widest->task),
                                      {.work = kSearchWork});
  if (!ground.ok()) return walkthrough;
  Obstacles obstacles(*ground, story);
  std::vector<std::string> reasons;
  bool may_win = false;
  for (const Passage& ending : story.endings) {
    const Formula when = SpeltOut(ending.when, {}, lowered, story);
    const Chain chain = obstacles.Explain(when);
    reasons.push_back(IsNever(when)
                          ? "its condition is never true; ask for something that can change"
                      : chain.links.empty() ? ""
                                            : InWords(chain, story));
    may_win |= is_won(ending) && reasons.back().empty();
  }
  const bool cannot_end =
      solution.outcome == Outcome::kNoPlan || (solution.outcome != Outcome::kFound && !may_win);
  for (size_t i = 0; i < reasons.size(); ++i) {
    const Passage& ending = story.endings[i];
    if (cannot_end && is_won(ending)) {
      story.faults.Fail(
          ending.source,
          "the story cannot end: " +
              (reasons[i].empty() ? WhyNotAll(reading->task, ending.when, story) : reasons[i]));
    } else if (!reasons[i].empty()) {
      story.faults.Warn(ending.source, "this ending never comes: " + reasons[i]);
    }
  }
  return walkthrough;
}

}  // namespace diorama::sentences
