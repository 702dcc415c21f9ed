#include "services/mediator/mediation/possibilities.h"

#include <algorithm>
#include <utility>

#include "services/mediator/mediation/revision.h"

namespace diorama::mediation {
namespace {

// What replaying an entry of a history counts for, in the planner's units of work.
constexpr int64_t kWorkPerEntry = 200;

// Takes `event` in `state`, unless it cannot be, or would look otherwise there.
bool Follow(const System& system, const Event& event, const View& view, State& state) {
  if (!planner::IsApplicable(system.task(), state, event.action) ||
      (system.NeedsMotive(event.action) && !system.motives()->MayExplain(state, event.action))) {
    return false;
  }
  State after = After(system, state, event.action);
  if (!view.LooksTheSame(event.after, after)) return false;
  state = std::move(after);
  return true;
}

// Calls `visit` with each entry of the history as an event, and the view after it.
void Replay(const Moment& now, auto visit) {
  const System& system = *now.system;
  Event event = {.after = now.start()};
  View view = system.sight().Look(event.after);
  for (const ActionId entry : now.history) {
    event = {entry, event.after, After(system, event.after, entry)};
    const View before = std::exchange(view, system.sight().Look(event.after));
    event.observed = IsObserved(system, entry, event.before, before, event.after, view);
    visit(event, view);
  }
}

// The history in another possibility, without the entries that are `left_out`. `entries` gets the
// index of each of its steps that is no wait.
std::optional<Past> Retell(const Moment& now, int number, const std::vector<bool>& left_out,
                           std::vector<size_t>& entries) {
  const System& system = *now.system;
  Past past = {.state = planner::InitialState(system.task(), number)};
  bool fits = true;
  size_t next = 0;
  entries.clear();
  Replay(now, [&](const Event& event, const View& view) {
    const size_t index = next++;
    fits = fits && (!system.cast().IsPlayers(event.action) ||
                    OffersTheSame(system, event.before, past.state));
    if (fits && event.action == kNoAction) return past.history.push_back(kNoAction);
    if (fits && !left_out[index] && Follow(system, event, view, past.state)) {
      past.history.push_back(event.action);
      entries.push_back(index);
    } else if (event.observed) {
      fits = false;
    }
  });
  if (!fits || !OffersTheSame(system, now.state, past.state)) return std::nullopt;
  return past;
}

void DropUnlessOffered(const System& system, const State& state, std::vector<Possibility>& others) {
  if (others.empty()) return;
  const std::vector<ActionId> choices = system.Choices(state);
  std::erase_if(others,
                [&](const Possibility& one) { return system.Choices(one.state) != choices; });
}

}  // namespace

void FollowInEach(const System& system, const Event& event, const View& view,
                  std::vector<Possibility>& others) {
  std::vector<Possibility> left;
  for (Possibility& other : others) {
    if (Follow(system, event, view, other.state) || !event.observed)
      left.push_back(std::move(other));
  }
  others = std::move(left);
}

void KeepThoseThatOfferTheSame(Moment& now) {
  DropUnlessOffered(*now.system, now.state, now.others);
}

void ListOthers(Moment& now, const std::vector<int>& numbers) {
  const System& system = *now.system;
  std::vector<Possibility> others;
  const State start = now.start();
  const View first_view = system.sight().Look(start);
  for (const int number : numbers) {
    if (number == now.assumed) continue;
    State state = planner::InitialState(system.task(), number);
    if (first_view.LooksTheSame(start, state)) others.push_back({number, std::move(state)});
  }
  if (!others.empty()) {
    Replay(now, [&](const Event& event, const View& view) {
      if (system.cast().IsPlayers(event.action)) DropUnlessOffered(system, event.before, others);
      if (event.action != kNoAction) FollowInEach(system, event, view, others);
    });
  }
  now.others = std::move(others);
  KeepThoseThatOfferTheSame(now);
}

std::vector<int> StillPossible(const Moment& now) {
  std::vector<int> numbers;
  for (const Possibility& other : now.others) numbers.push_back(other.number);
  numbers.insert(std::ranges::lower_bound(numbers, now.assumed), now.assumed);
  return numbers;
}

std::optional<Past> PastOf(const Moment& now, int number, int64_t budget, int64_t& work) {
  const System& system = *now.system;
  const State start = planner::InitialState(system.task(), number);
  const int64_t last_work = work + budget;
  std::vector<bool> left_out(now.history.size());
  std::vector<size_t> entries;
  while (work < last_work) {
    std::optional<Past> past = Retell(now, number, left_out, entries);
    if (!past || system.motives() == nullptr) return past;
    Plan steps = past->history;
    std::erase(steps, kNoAction);
    const auto lack = system.FindMotives(start, steps, last_work - work, work).lack;
    if (!lack) return past;
    left_out[entries[lack->step]] = true;
    work += kWorkPerEntry * std::ssize(now.history);
  }
  return std::nullopt;
}

void Assume(Moment& now, int number, Past past) {
  const std::vector<int> numbers = StillPossible(now);
  now.assumed = number;
  now.history = std::move(past.history);
  now.state = std::move(past.state);
  ListOthers(now, numbers);
}

}  // namespace diorama::mediation
