#include "services/mediator/brief/storeys.h"

#include <algorithm>
#include <numeric>
#include <optional>

#include "common/status.h"
#include "common/words.h"

namespace diorama::mediator::brief {
namespace {

// Groups of locations that are level with each other, and which groups lie under which.
class Stack {
 public:
  explicit Stack(const StoryMap& map) : leaders_(map.locations.size()), under_(leaders_.size()) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
    for (const Location& location : map.locations) indices_.emplace(location.name, indices_.size());
  }

  int GroupOf(const std::string& location) { return Leader(indices_.at(location)); }

  // Returns false, and changes nothing, if `high` is already under `low`.
  bool PutOver(int high, int low) {
    if (IsOver(low, high)) return false;
    under_[high].push_back(low);
    return true;
  }

  // Unless one is over the other.
  void MakeLevel(int one, int other) {
    if (one == other || IsOver(one, other) || IsOver(other, one)) return;
    leaders_[one] = other;
    under_[other].insert(under_[other].end(), under_[one].begin(), under_[one].end());
    under_[one].clear();
  }

  // Of each group that is over or under another. Each lies as close under those over it as it can.
  std::map<int, int> Heights() {
    std::map<int, int> heights;
    for (int group = 0; group < std::ssize(under_); ++group) {
      if (!under_[group].empty()) Raise(group, heights);
    }
    std::vector<std::pair<int, int>> downward;
    downward.reserve(heights.size());
    for (const auto& [group, height] : heights) downward.emplace_back(-height, group);
    std::ranges::sort(downward);
    std::map<int, int> ceilings;
    for (const auto& [depth, group] : downward) {
      if (ceilings.contains(group)) heights[group] = ceilings[group] - 1;
      for (const int low : under_[group]) {
        int& ceiling = ceilings.try_emplace(Leader(low), INT32_MAX).first->second;
        ceiling = std::min(ceiling, heights[group]);
      }
    }
    return heights;
  }

 private:
  int Leader(int index) {
    while (leaders_[index] != index) index = leaders_[index] = leaders_[leaders_[index]];
    return index;
  }

  bool IsOver(int high, int low) {
    std::vector<bool> seen(leaders_.size());
    for (std::vector<int> todo = {high}; !todo.empty();) {
      const int group = todo.back();
      todo.pop_back();
      for (const int next : under_[group]) {
        if (Leader(next) == low) return true;
        if (!seen[Leader(next)]) todo.push_back(Leader(next));
        seen[Leader(next)] = true;
      }
    }
    return false;
  }

  int Raise(int group, std::map<int, int>& heights) {
    if (heights.contains(group)) return heights[group];
    int height = 0;
    for (const int low : under_[group]) height = std::max(height, Raise(Leader(low), heights) + 1);
    return heights[group] = height;
  }

  std::map<std::string, int> indices_;
  std::vector<int> leaders_;
  std::vector<std::vector<int>> under_;
};

// Whether `word`, said of two locations, has the first of them higher.
std::optional<bool> PutsFirstHigher(const Vocabulary& words, const std::string& word) {
  if (HasName(words.above(), word)) return true;
  if (HasName(words.below(), word)) return false;
  return std::nullopt;
}

// A move that needs (up ?to ?from) goes up, as one that needs (up ?from ?to) does.
std::map<std::string, bool> ReadPredicates(const StoryFacts& facts) {
  const Vocabulary& words = facts.vocabulary();
  std::map<std::string, bool> first_is_higher;
  for (const Words* list : {&words.below(), &words.above()}) {
    for (const std::string& word : *list) {
      const bool is_way = word.starts_with("up") || word.starts_with("down");
      const bool is_reversed = is_way && !DirectionsOf(word, facts.domain(), words).first;
      first_is_higher[word] = is_reversed ? word.starts_with("up") : list == &words.above();
    }
  }
  return first_is_higher;
}

}  // namespace

Climbs FindClimbs(const StoryFacts& facts, const std::vector<Location>& locations) {
  std::set<std::string> names;
  for (const Location& location : locations) names.insert(location.name);
  const std::map<std::string, bool> predicates = ReadPredicates(facts);
  Climbs climbs;
  for (const pddl::Atom& fact : facts.initial()) {
    std::optional<bool> first_is_higher;
    if (predicates.contains(fact.predicate)) first_is_higher = predicates.at(fact.predicate);
    Names ends;
    for (const std::string& argument : fact.arguments) {
      if (names.contains(argument)) {
        ends.push_back(argument);
      } else if (!first_is_higher) {
        first_is_higher = PutsFirstHigher(facts.vocabulary(), argument);
      }
    }
    if (!first_is_higher || ends.size() != 2 || ends[0] == ends[1]) continue;
    climbs.emplace(ends[*first_is_higher ? 0 : 1], ends[*first_is_higher ? 1 : 0]);
  }
  return climbs;
}

absl::StatusOr<std::map<std::string, int>> FindStoreys(const StoryMap& map,
                                                       const std::map<std::string, int>& stated) {
  RETURN_IF_ERROR(
      CheckCount("the story's facts of up and down", std::ssize(map.climbs), kMaxConnections));
  Stack stack(map);
  for (const auto& [high, low] : map.climbs) {
    if (!stack.PutOver(stack.GroupOf(high), stack.GroupOf(low))) {
      return Invalid(high, " is both above and below ", low,
                     "; mend a fact of up or down, or change predicates.above and "
                     "predicates.below in a staging file");
    }
  }
  for (const v1::Connection& way : map.connections) {
    stack.MakeLevel(stack.GroupOf(way.between(0)), stack.GroupOf(way.between(1)));
  }
  const std::map<int, int> heights = stack.Heights();
  std::optional<int> ground;
  for (const auto& [name, storey] : stated) {
    const auto height = heights.find(stack.GroupOf(name));
    if (!ground && height != heights.end()) ground = height->second - storey;
  }
  std::map<std::string, int> storeys = stated;
  for (const Location& location : map.locations) {
    const auto height = heights.find(stack.GroupOf(location.name));
    if (height != heights.end())
      storeys.emplace(location.name, height->second - ground.value_or(0));
  }
  for (const auto& [high, low] : map.climbs) {
    if (storeys.at(high) > storeys.at(low)) continue;
    return Invalid(high, " is above ", low, ", but the staging puts them on storeys ",
                   storeys.at(high), " and ", storeys.at(low), "; change a rule's storey");
  }
  return storeys;
}

}  // namespace diorama::mediator::brief
