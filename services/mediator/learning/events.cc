#include "services/mediator/learning/events.h"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <numeric>
#include <queue>
#include <ranges>
#include <set>
#include <tuple>
#include <utility>

#include "common/random.h"
#include "services/mediator/learning/likeness.h"

namespace diorama::mediator::learning {
namespace {

// The table of likeness has this many sentences a side. The others join the events found in it.
constexpr size_t kMostSampled = 3000;
// The mean likeness at which two groups are one event.
constexpr float kAlike = 0.46F;
// Two wordings of one event are in different accounts. Groups that meet less often than chance
// would have it gain up to this much.
constexpr float kNeverMeeting = 0.25F;
// Chance meetings below about this many are no evidence.
constexpr float kFewMeetings = 2;
// Stays below any threshold when it is averaged.
constexpr float kNeverAlike = -1e9F;
constexpr int kNone = -1;

struct Group {
  std::vector<int> members;  // Places in the sample.
  std::bitset<kMostSampled> accounts;
  int stated = kNone;
};

// Groups, with the mean likeness of each pair (average linkage).
class Grouping {
 public:
  Grouping(const std::vector<Clause>& clauses, const std::vector<int>& sample,
           const Likeness& likeness)
      : size_(static_cast<int>(sample.size())), groups_(size_), table_(sample.size() * size_) {
    for (int i = 0; i < size_; ++i) {
      accounts_ += i == 0 || clauses[sample[i]].account != clauses[sample[i - 1]].account;
      groups_[i].members = {i};
      groups_[i].accounts.set(accounts_ - 1);
      likeness.Compare(sample[i], {&At(i, 0), sample.size()});
    }
    // Rounding may differ between the two orders, and a chain of nearest neighbours must end.
    for (int i = 0; i < size_; ++i) {
      for (int j = 0; j < i; ++j) At(j, i) = At(i, j);
    }
  }

  const std::vector<Group>& groups() const { return groups_; }

  void State(int event, const std::vector<int>& members) {
    const int first = members.front();
    for (size_t i = 1; i < members.size(); ++i) Join(first, members[i]);
    for (int other = 0; other < size_; ++other) {
      if (groups_[other].stated != kNone) At(first, other) = At(other, first) = kNeverAlike;
    }
    groups_[first].stated = event;
  }

  // By chains of nearest neighbours (Murtagh 1983), which is quadratic however many are equal.
  void JoinAlike() {
    std::vector<char> is_open(size_);
    for (int i = 0; i < size_; ++i) is_open[i] = IsLive(i);
    std::vector<int> chain;
    for (int start = 0; start < size_;) {
      if (chain.empty() && !is_open[start]) {
        ++start;
        continue;
      }
      if (chain.empty()) chain.push_back(start);
      const int last = chain.back();
      const int previous = chain.size() > 1 ? chain[chain.size() - 2] : kNone;
      int nearest = previous;
      float best = previous == kNone ? kAlike : At(last, previous);
      for (int other = 0; other < size_; ++other) {
        if (is_open[other] && other != last && At(last, other) > best) {
          nearest = other;
          best = At(last, other);
        }
      }
      if (nearest == kNone) {
        is_open[last] = false;
        chain.pop_back();
      } else if (nearest == previous) {
        Join(std::min(last, previous), std::max(last, previous));
        is_open[std::max(last, previous)] = false;
        chain.resize(chain.size() - 2);
      } else {
        chain.push_back(nearest);
      }
    }
  }

  void JoinWordings() {
    // A pair's score, with the sum of its sizes, which tells whether either has changed since.
    std::priority_queue<std::tuple<float, int, int, size_t>> pairs;
    const auto sizes = [&](int a, int b) {
      return groups_[a].members.size() + groups_[b].members.size();
    };
    const auto offer = [&](int a, int b) {
      if (!IsLive(b) || a == b || At(a, b) + kNeverMeeting < kAlike) return;
      const float expected = static_cast<float>(groups_[a].accounts.count()) *
                             static_cast<float>(groups_[b].accounts.count()) / accounts_;
      const float met = (groups_[a].accounts & groups_[b].accounts).count();
      const float score =
          At(a, b) + kNeverMeeting * (expected - 2 * met) / (expected + kFewMeetings);
      if (score >= kAlike) pairs.emplace(score, a, b, sizes(a, b));
    };
    for (int a = 0; a < size_; ++a) {
      for (int b = a + 1; b < size_ && IsLive(a); ++b) offer(a, b);
    }
    while (!pairs.empty()) {
      const auto [score, a, b, size] = pairs.top();
      pairs.pop();
      if (!IsLive(a) || !IsLive(b) || size != sizes(a, b)) continue;
      Join(a, b);
      for (int other = 0; other < size_; ++other) offer(a, other);
    }
  }

 private:
  float& At(int row, int column) { return table_[static_cast<size_t>(row) * size_ + column]; }
  bool IsLive(int group) const { return !groups_[group].members.empty(); }

  void Join(int kept, int gone) {
    Group& group = groups_[kept];
    const Group joining = std::exchange(groups_[gone], {});
    const float share = static_cast<float>(joining.members.size()) /
                        static_cast<float>(group.members.size() + joining.members.size());
    for (int other = 0; other < size_; ++other) {
      if (!IsLive(other)) continue;
      const float a = At(kept, other);
      const float b = At(gone, other);
      At(kept, other) = At(other, kept) = std::min(std::lerp(a, b, share), std::max(a, b));
    }
    group.members.insert(group.members.end(), joining.members.begin(), joining.members.end());
    group.accounts |= joining.accounts;
    group.stated = std::max(group.stated, joining.stated);
  }

  const int size_;
  int accounts_ = 0;
  std::vector<Group> groups_;
  std::vector<float> table_;
};

// Whole accounts drawn evenly, and a sentence of each stated event.
std::vector<int> DrawSample(const std::vector<Clause>& clauses, const std::vector<Event>& stated) {
  std::vector<int> order(clauses.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int i) { return Random(clauses[i].account).Next(); });
  std::set<int> sample;
  for (const Event& event : stated) sample.insert(event.clauses.front());
  for (size_t i = 0; i < order.size() && sample.size() < kMostSampled; ++i) sample.insert(order[i]);
  return {sample.begin(), sample.end()};
}

// The live group that `row` is most like, if it is alike enough.
int NearestGroup(const std::vector<float>& row, const std::vector<Group>& groups) {
  int nearest = kNone;
  float best = kAlike;
  for (int g = 0; g < std::ssize(groups); ++g) {
    float sum = 0;
    for (const int member : groups[g].members) sum += row[member];
    if (sum > best * groups[g].members.size()) {
      best = sum / groups[g].members.size();
      nearest = g;
    }
  }
  return nearest;
}

int MostTypical(const std::vector<int>& members, const std::vector<Clause>& clauses,
                const Likeness& likeness) {
  constexpr size_t kMostCompared = 100;
  const std::span<const int> compared(members.data(), std::min(members.size(), kMostCompared));
  return *std::ranges::max_element(compared, {}, [&](int one) {
    float sum = 0;
    for (const int other : compared) sum += likeness.OfWords(one, other);
    // Among equals, one that was written with care.
    const std::string& text = clauses[one].sentence->text;
    return std::tuple(!clauses[one].verb.empty(), clauses[one].recast.empty(),
                      std::lround(sum * 100), text.ends_with("."));
  });
}

}  // namespace

std::vector<Event> FindEvents(const std::vector<Clause>& clauses, const std::vector<Event>& stated,
                              const Dictionary& dictionary) {
  const std::vector<int> sample = DrawSample(clauses, stated);
  const Likeness likeness(clauses, sample, dictionary);
  Grouping grouping(clauses, sample, likeness);
  std::vector<char> is_placed(clauses.size());
  for (int i = 0; i < std::ssize(stated); ++i) {
    std::vector<int> members;
    for (const int clause : stated[i].clauses) {
      is_placed[clause] = true;
      const auto at = std::ranges::lower_bound(sample, clause);
      if (at != sample.end() && *at == clause) members.push_back(at - sample.begin());
    }
    grouping.State(i, members);
  }
  grouping.JoinAlike();
  grouping.JoinWordings();

  std::vector<Group> groups = grouping.groups();
  std::erase_if(groups, [](const Group& group) { return group.members.empty(); });
  std::vector<Event> events;
  for (const Group& group : groups) {
    Event& event = events.emplace_back(group.stated == kNone ? Event() : stated[group.stated]);
    for (const int member : group.members) {
      if (!std::exchange(is_placed[sample[member]], true)) event.clauses.push_back(sample[member]);
    }
  }
  std::vector<float> row(sample.size());
  for (int clause = 0; clause < std::ssize(clauses); ++clause) {
    if (is_placed[clause]) continue;
    likeness.Compare(clause, row);
    if (const int g = NearestGroup(row, groups); g != kNone) events[g].clauses.push_back(clause);
  }

  std::vector<std::pair<size_t, Event>> ranked;
  for (size_t i = 0; i < events.size(); ++i) {
    std::vector<int>& members = events[i].clauses;
    std::ranges::sort(members);
    const bool is_stated = groups[i].stated != kNone;
    if (!is_stated && clauses[members.front()].account == clauses[members.back()].account) continue;
    events[i].typical = MostTypical(members, clauses, likeness);
    ranked.emplace_back(members.size() + (is_stated ? clauses.size() : 0), std::move(events[i]));
  }
  std::ranges::stable_sort(ranked, std::greater(), &std::pair<size_t, Event>::first);
  events.clear();
  for (auto& [rank, event] : ranked | std::views::take(kMaxEvents)) {
    events.push_back(std::move(event));
  }
  return events;
}

}  // namespace diorama::mediator::learning
