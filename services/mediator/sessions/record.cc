#include "services/mediator/sessions/record.h"

#include <algorithm>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/status.h"
#include "common/utf8.h"
#include "services/mediator/mediation/possibilities.h"
#include "services/mediator/pddl/reader.h"
#include "services/mediator/planner/task.h"

namespace diorama::mediator {
namespace {

using mediation::ActionId;
using mediation::kNoAction;
using Numbers = google::protobuf::RepeatedField<int32_t>;
using Saved = v1::SavedSession;

// With the characters' steps of a last turn, which no plan that fits a budget comes near.
constexpr int kMaxSavedSteps = 10 * kMaxHistory;
// Entries that are set aside at once.
constexpr int kLeastSetAside = 128;

absl::Status Damaged(const std::string& what) {
  return Invalid("saved: ", what, "; load it just as it was saved");
}

Saved::Moment& Last(Saved& record) { return *record.mutable_moments()->rbegin(); }

bool AreSteps(const Saved& record, const Numbers& numbers, int lowest) {
  return std::ranges::all_of(numbers,
                             [&](int n) { return n >= lowest && n < record.steps_size(); });
}

absl::StatusOr<Numbers> WholeHistory(const Saved& record, const EarlyHistory& early) {
  Saved::Moment whole;
  if (!whole.ParseFromString(early.encoded) || whole.history_size() != early.length ||
      !AreSteps(record, whole.history(), kNoAction)) {
    return Damaged("its early history refers to something that is not there");
  }
  whole.mutable_history()->MergeFrom(record.moments().rbegin()->history());
  return std::move(*whole.mutable_history());
}

void AddToSharedHistories(Saved& record, int entries) {
  for (int index = 0; index + 1 < record.moments_size(); ++index) {
    Saved::Moment& moment = *record.mutable_moments(index);
    moment.set_shared_history(moment.shared_history() + entries);
  }
}

int NumberOfStart(Saved& record, const std::vector<pddl::Atom>& flipped) {
  if (flipped.empty()) return 0;
  std::vector<std::string> facts;
  for (const pddl::Atom& fact : flipped) facts.push_back(pddl::ToText(fact));
  for (int index = 0; index < record.starts_size(); ++index) {
    if (std::ranges::equal(record.starts(index).facts(), facts)) return index + 1;
  }
  record.add_starts()->mutable_facts()->Add(facts.begin(), facts.end());
  return record.starts_size();
}

void ForgetStartIfUnused(Saved& record, int start) {
  if (start == 0 || std::ranges::count(record.moments(), start, &Saved::Moment::start) > 0) return;
  record.mutable_starts()->DeleteSubrange(start - 1, 1);
  for (Saved::Moment& moment : *record.mutable_moments()) {
    if (moment.start() > start) moment.set_start(moment.start() - 1);
  }
}

absl::StatusOr<std::vector<pddl::Atom>> ReadStart(const Saved& record, int start) {
  std::set<pddl::Atom> flipped;
  if (start > 0) {
    for (const std::string& text : record.starts(start - 1).facts()) {
      ASSIGN_OR_RETURN(const pddl::Atom fact, pddl::ReadAtom(text));
      flipped.insert(fact);
    }
  }
  return std::vector(flipped.begin(), flipped.end());
}

absl::StatusOr<std::vector<mediation::EffectId>> ReadEffects(const Numbers& numbers,
                                                             const mediation::Story& story) {
  const std::set<mediation::EffectId> effects(numbers.begin(), numbers.end());
  if (!effects.empty() &&
      (*effects.begin() < 0 || *effects.rbegin() >= std::ssize(story.effects))) {
    return Damaged("it names a conditional effect that the domain does not have");
  }
  return std::vector(effects.begin(), effects.end());
}

// Runs the steps `numbers` from `state`, and gives them as actions.
absl::StatusOr<std::vector<ActionId>> Replay(const Saved& record, const Numbers& numbers,
                                             const std::vector<ActionId>& known,
                                             const mediation::System& system,
                                             planner::State& state) {
  std::vector<ActionId> actions;
  for (const int number : numbers) {
    if (number == kNoAction) {
      actions.push_back(kNoAction);
      continue;
    }
    const ActionId action = known[number];
    if (action == kNoAction || !planner::IsApplicable(system.task(), state, action)) {
      return Damaged(absl::StrCat("the step ", Quoted(record.steps(number)), " cannot be taken"));
    }
    state = planner::Apply(system.task(), state, action);
    actions.push_back(action);
  }
  return actions;
}

absl::StatusOr<mediation::Hopes> ReadHopes(const Saved::Motives& saved,
                                           const std::vector<ActionId>& known,
                                           const planner::Task& task) {
  mediation::Hopes hopes;
  for (const Saved::Motives::Motive& motive : saved.motives()) {
    const auto want = std::ranges::find_if(task.wants, [&](const planner::Want& one) {
      return one.delegate < 0 && task.objects[one.character] == motive.character() &&
             one.goal_text == motive.intention();
    });
    if (want == task.wants.end()) return Damaged("it names an intention that nobody can have");
    planner::Hope& hope = hopes.emplace_back(planner::Hope{
        known[motive.step()], want->character, static_cast<int>(want - task.wants.begin())});
    for (const int number : motive.expected()) hope.expected.push_back(known[number]);
    if (hope.step == kNoAction || std::ranges::count(hope.expected, kNoAction) > 0) {
      return Damaged("a motive has a step that can never be taken");
    }
  }
  return hopes;
}

// All that the present is made from.
std::string KeyOf(const Saved& record, const EarlyHistory& early, const mediation::Story& story) {
  const Saved::Moment& present = *record.moments().rbegin();
  std::string key = absl::StrCat(story.serial, "\n", absl::StrJoin(record.steps(), ""), "\n");
  if (present.start() > 0) key += absl::StrJoin(record.starts(present.start() - 1).facts(), "");
  absl::StrAppend(&key, "\n", early.length, " ", early.encoded);
  present.AppendToString(&key);
  return key;
}

}  // namespace

void PresentCache::Keep(const Saved& record, const EarlyHistory& early, mediation::Moment now) {
  std::string key = KeyOf(record, early, *now.system->story());
  const size_t state_bytes = sizeof(mediation::Possibility) + 8 * now.state.words().size();
  const size_t bytes = sizeof(now) + 5 * key.size() + state_bytes * (1 + now.others.size());
  now.system = nullptr;
  moments_.Keep(std::move(key), std::make_shared<const mediation::Moment>(std::move(now)), bytes);
}

std::shared_ptr<const mediation::Moment> PresentCache::Find(const Saved& record,
                                                            const EarlyHistory& early,
                                                            const mediation::Story& story) {
  return moments_.Find(KeyOf(record, early, story));
}

void SetAside(Saved& record, EarlyHistory& early) {
  int shared = record.moments(0).shared_history();
  for (int index = 1; index + 1 < record.moments_size(); ++index) {
    shared = std::min(shared, record.moments(index).shared_history());
  }
  if (shared < kLeastSetAside) return;
  Numbers& history = *Last(record).mutable_history();
  Saved::Moment more;
  more.mutable_history()->Add(history.begin(), history.begin() + shared);
  more.AppendToString(&early.encoded);  // Joined messages read as one.
  early.length += shared;
  history.erase(history.begin(), history.begin() + shared);
  AddToSharedHistories(record, -shared);
}

void Rejoin(Saved& record, EarlyHistory& early) {
  *Last(record).mutable_history() = WholeHistory(record, early).value();
  AddToSharedHistories(record, early.length);
  early = {};
}

void Push(Saved& record, int early_length, const mediation::Moment& moment) {
  const mediation::System& system = *moment.system;
  absl::flat_hash_map<absl::string_view, int> numbers;
  for (int number = 0; number < record.steps_size(); ++number) {
    numbers[record.steps(number)] = number;
  }
  // By action. A history has the same few over and over.
  std::vector<int> known(system.cast().texts.size(), -1);
  const auto number_of = [&](ActionId action) {
    if (action == kNoAction) return kNoAction;
    if (known[action] >= 0) return known[action];
    const std::string& text = system.cast().texts[action];
    const auto [found, is_new] = numbers.emplace(text, record.steps_size());
    if (is_new) record.add_steps(text);
    return known[action] = found->second;
  };

  Saved::Moment present;
  present.set_start(NumberOfStart(record, system.flipped()));
  for (const ActionId entry : std::span(moment.history).subspan(early_length)) {
    present.add_history(number_of(entry));
  }
  for (const ActionId step : moment.plan) present.add_plan(number_of(step));
  for (const int effect : system.removed_effects()) present.add_removed_effects(effect);
  for (const int effect : moment.seen_effects) present.add_seen_effects(effect);
  for (const planner::Hope& hope : moment.hopes) {
    Saved::Motives::Motive& motive = *present.mutable_motives()->add_motives();
    motive.set_step(number_of(hope.step));
    motive.set_character(system.task().objects[hope.character]);
    motive.set_intention(system.task().wants[hope.want].goal_text);
    for (const ActionId step : hope.expected) motive.add_expected(number_of(step));
  }
  if (moment.assumed > 0) present.mutable_possibilities()->set_assumed(moment.assumed);
  for (const mediation::Possibility& other : moment.others) {
    present.mutable_possibilities()->add_others(other.number);
  }

  if (!record.moments().empty()) {
    Numbers& before = *Last(record).mutable_history();
    const auto differs = std::ranges::mismatch(before, present.history()).in1;
    Last(record).set_shared_history(static_cast<int>(differs - before.begin()));
    before.erase(before.begin(), differs);
  }
  record.set_format(kRecordFormat);
  *record.add_moments() = std::move(present);
  if (record.moments_size() > kMaxUndos + 1) {
    const int start = record.moments(0).start();
    record.mutable_moments()->DeleteSubrange(0, 1);
    ForgetStartIfUnused(record, start);
  }
}

void Pop(Saved& record) {
  Numbers history = Last(record).history();
  const int start = Last(record).start();
  record.mutable_moments()->RemoveLast();
  history.Truncate(Last(record).shared_history());
  history.MergeFrom(Last(record).history());
  Last(record).mutable_history()->Swap(&history);
  Last(record).clear_shared_history();
  ForgetStartIfUnused(record, start);
}

absl::StatusOr<mediation::Moment> Present(const Saved& record, const EarlyHistory& early,
                                          const std::shared_ptr<const mediation::Story>& story,
                                          mediation::SystemCache& systems, PresentCache* cache) {
  const Saved::Moment& saved = *record.moments().rbegin();
  ASSIGN_OR_RETURN(const auto flipped, ReadStart(record, saved.start()));
  ASSIGN_OR_RETURN(const auto removed, ReadEffects(saved.removed_effects(), *story));
  mediation::Moment moment;
  ASSIGN_OR_RETURN(moment.seen_effects, ReadEffects(saved.seen_effects(), *story));
  ASSIGN_OR_RETURN(moment.system, systems.Get(story, flipped, removed));
  const mediation::System& system = *moment.system;
  if (const auto kept = cache == nullptr ? nullptr : cache->Find(record, early, *story)) {
    mediation::Moment now = *kept;
    now.system = std::move(moment.system);
    return now;
  }
  std::set<int> possible(saved.possibilities().others().begin(),
                         saved.possibilities().others().end());
  possible.insert(moment.assumed = saved.possibilities().assumed());
  if (*possible.begin() < 0 ||
      *possible.rbegin() >= pddl::CountPossibilities(system.task().lifted->problem)) {
    return Damaged("it chooses among open facts that the problem does not have");
  }

  // The action of each of the record's steps, or kNoAction where the system has none.
  std::vector<ActionId> known;
  for (const std::string& text : record.steps()) {
    const auto found = system.cast().by_text.find(text);
    known.push_back(found == system.cast().by_text.end() ? kNoAction : found->second);
  }
  moment.state = moment.start();
  ASSIGN_OR_RETURN(const Numbers history, WholeHistory(record, early));
  ASSIGN_OR_RETURN(moment.history, Replay(record, history, known, system, moment.state));
  planner::State end = moment.state;
  ASSIGN_OR_RETURN(moment.plan, Replay(record, saved.plan(), known, system, end));
  if (!moment.plan.empty() && !planner::IsGoal(system.task(), end)) {
    return Damaged("its plan does not reach the goal");
  }
  ASSIGN_OR_RETURN(moment.hopes, ReadHopes(saved.motives(), known, system.task()));
  if (possible.size() > 1) mediation::ListOthers(moment, {possible.begin(), possible.end()});
  return moment;
}

absl::Status CheckShape(const Saved& record) {
  if (record.format() > kRecordFormat) {
    return Invalid("saved: it has format ", record.format(), ", and this release reads ",
                   kRecordFormat, "; upgrade Diorama");
  }
  if (record.format() < 1 || record.moments().empty()) return Damaged("it is not a saved session");
  if (record.moments_size() > kMaxUndos + 1 || record.starts_size() > record.moments_size()) {
    return Damaged(absl::StrCat("it has more than ", kMaxUndos, " turns to undo"));
  }
  int next_length = 0;
  for (auto moment = record.moments().rbegin(); moment != record.moments().rend(); ++moment) {
    if (moment->start() < 0 || moment->start() > record.starts_size() ||
        moment->shared_history() < 0 || moment->shared_history() > next_length ||
        !AreSteps(record, moment->history(), kNoAction) || !AreSteps(record, moment->plan(), 0)) {
      return Damaged("a moment refers to something that is not there");
    }
    int expected = 0;
    for (const Saved::Motives::Motive& motive : moment->motives().motives()) {
      expected += 1 + motive.expected_size();
      if (motive.step() < 0 || motive.step() >= record.steps_size() ||
          !AreSteps(record, motive.expected(), 0) || expected > kMaxSavedSteps) {
        return Damaged("a motive refers to something that is not there");
      }
    }
    next_length = moment->shared_history() + moment->history_size();
    if (next_length > kMaxSavedSteps || moment->plan_size() > kMaxHistory) {
      return Damaged(absl::StrCat("a history or a plan has more than ", kMaxHistory, " steps"));
    }
  }
  return absl::OkStatus();
}

}  // namespace diorama::mediator
