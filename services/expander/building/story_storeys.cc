#include "services/expander/building/story_storeys.h"

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "common/space/room_message.h"
#include "common/status.h"

namespace diorama::expander {
namespace {

using v1::Use;
using Group = std::vector<int>;

// Each way in from another storey is a flight of its own.
constexpr int kMostFlights = 2;

bool IsOutdoors(const v1::SpaceBrief& space) { return !space.guesses(0).terrain().empty(); }

Use::Level FavouredBy(const v1::SpaceBrief& space) {
  return space.use().levels().empty() ? Use::GROUND : space.use().levels(0);
}

bool MayBeOnGround(const v1::SpaceBrief& space) {
  return space.use().levels().empty() || std::ranges::count(space.use().levels(), Use::GROUND) > 0;
}

void FindGround(v1::Brief& brief) {
  if (std::ranges::any_of(brief.cast().staging().places(), &v1::PlaceRule::has_storey)) return;
  const auto misfit = [&](int ground) {
    int cost = 0;
    for (const v1::SpaceBrief& space : brief.spaces()) {
      if (!space.has_storey()) continue;
      const int storey = space.storey() - ground;
      if (storey >= kMaxStoreys || storey < -kMaxStoreys) cost += kMaxSpaces;
      if (IsOutdoors(space)) {
        cost += storey == 0 ? 0 : kMaxSpaces + (storey > 0 ? 1 : 0);
      } else if ((storey < 0) != (FavouredBy(space) == Use::CELLAR)) {
        cost += storey < 0 ? 1 : 2;
      }
    }
    return cost;
  };
  std::map<int, int> costs;
  for (const v1::SpaceBrief& space : brief.spaces()) {
    if (space.has_storey() && !costs.contains(space.storey()))
      costs[space.storey()] = misfit(space.storey());
  }
  if (costs.empty()) return;
  const int ground = std::ranges::min_element(costs, {}, [](auto it) { return it.second; })->first;
  for (v1::SpaceBrief& space : *brief.mutable_spaces()) {
    if (space.has_storey()) space.set_storey(space.storey() - ground);
  }
}

class Stacker {
 public:
  explicit Stacker(v1::Brief& brief) : spaces_(*brief.mutable_spaces()), ways_(spaces_.size()) {
    std::map<std::string, int> indices;
    for (const v1::SpaceBrief& space : spaces_) indices.emplace(space.id(), indices.size());
    for (const v1::Connection& way : brief.connections()) {
      if (way.between_size() != 2 || !indices.contains(way.between(0)) ||
          !indices.contains(way.between(1))) {
        continue;
      }
      const int a = indices[way.between(0)];
      const int b = indices[way.between(1)];
      const bool is_door = !way.door().empty() || way.closed();
      ways_[a].push_back({b, is_door});
      ways_[b].push_back({a, is_door});
    }
  }

  void Stack(bool has_upstairs) {
    std::vector<int> steps(ways_.size());  // From the storey that each is entered from.
    for (const Use::Level level : {Use::CELLAR, Use::TOP}) {
      for (const Group& group : GroupsFavouring(level)) {
        if (!CanLeaveGround(group)) continue;
        for (const int room : group) steps[room] = level == Use::TOP ? 1 : -1;
      }
    }
    Group upstairs;
    for (const Group& group : has_upstairs ? GroupsFavouring(Use::UPPER) : std::vector<Group>()) {
      if (group.size() > upstairs.size() && CanLeaveGround(group)) upstairs = group;
    }
    // One room between the ground floor and an attic would make a tower.
    if (upstairs.size() == 1 && std::ranges::count(steps, 1) > 0) upstairs.clear();
    for (const int room : upstairs) steps[room] = 1;

    Group known;
    for (int i = 0; i < spaces_.size(); ++i) {
      if (!spaces_[i].has_storey() && IsOutdoors(spaces_[i])) spaces_[i].set_storey(0);
      if (spaces_[i].has_storey() && spaces_[i].storey() == 0) known.push_back(i);
    }
    // The ground floor has the first claim, and then what is only reached by way of another storey.
    Spread(known, steps, /*climbs=*/false);
    for (int i = 0; i < spaces_.size(); ++i) {
      const bool is_ground = !spaces_[i].has_storey() && steps[i] == 0 &&
                             FavouredBy(spaces_[i]) == Use::GROUND && known.empty();
      if (is_ground) spaces_[i].set_storey(0);
      if (is_ground) Spread(known = {i}, steps, /*climbs=*/false);
    }
    for (int i = 0; i < spaces_.size(); ++i) {
      if (spaces_[i].has_storey() && spaces_[i].storey() != 0) known.push_back(i);
    }
    Spread(known, steps, /*climbs=*/true);
    for (const bool is_level : {true, false}) {
      for (int i = 0; i < spaces_.size(); ++i) {
        if (spaces_[i].has_storey() || (is_level && steps[i] != 0)) continue;
        spaces_[i].set_storey(0);
        Spread(known = {i}, steps, /*climbs=*/true);
      }
    }
  }

 private:
  struct Way {
    int to = 0;
    bool is_door = false;  // The story has a door in it, which stairs have not.
  };

  std::vector<Group> GroupsFavouring(Use::Level level) const {
    std::vector<bool> taken(ways_.size());
    const auto take = [&](int room, Group& group) {
      const v1::SpaceBrief& space = spaces_[room];
      if (taken[room] || space.has_storey() || IsOutdoors(space) || FavouredBy(space) != level)
        return;
      taken[room] = true;
      group.push_back(room);
    };
    std::vector<Group> groups;
    for (int first = 0; first < spaces_.size(); ++first) {
      Group group;
      take(first, group);
      for (size_t i = 0; i < group.size(); ++i) {
        for (const Way& way : ways_[group[i]]) take(way.to, group);
      }
      if (!group.empty()) groups.push_back(std::move(group));
    }
    return groups;
  }

  // Rooms that could as well be on the ground floor leave it only for one flight with no door.
  bool CanLeaveGround(const Group& group) const {
    const bool must =
        !std::ranges::all_of(group, [&](int room) { return MayBeOnGround(spaces_[room]); });
    int flights = 0;
    for (const int room : group) {
      for (const Way& way : ways_[room]) {
        if (std::ranges::count(group, way.to) > 0) continue;
        const v1::SpaceBrief& other = spaces_[way.to];
        if (IsOutdoors(other) || (way.is_door && !must)) return false;
        const bool is_beyond =
            FavouredBy(other) == Use::TOP && FavouredBy(spaces_[room]) == Use::UPPER;
        flights += is_beyond ? 0 : 1;
      }
    }
    return flights > 0 && flights <= (must ? kMostFlights : 1);
  }

  // Gives storeys to all that `known` leads to, and adds them to it.
  void Spread(Group& known, const std::vector<int>& steps, bool climbs) {
    for (size_t i = 0; i < known.size(); ++i) {
      const int from = known[i];
      for (const Way& way : ways_[from]) {
        v1::SpaceBrief& next = spaces_[way.to];
        if (next.has_storey() || (steps[way.to] != 0 && !climbs)) continue;
        const int storey = spaces_[from].storey();
        const bool is_alike = FavouredBy(next) == FavouredBy(spaces_[from]);
        next.set_storey(
            std::clamp(storey + (is_alike ? 0 : steps[way.to]), -kMaxStoreys, kMaxStoreys - 1));
        known.push_back(way.to);
      }
    }
  }

  google::protobuf::RepeatedPtrField<v1::SpaceBrief>& spaces_;
  std::vector<std::vector<Way>> ways_;
};

}  // namespace

absl::Status StackStory(bool has_upstairs, v1::Brief& brief) {
  FindGround(brief);
  for (const v1::SpaceBrief& space : brief.spaces()) {
    if (space.storey() >= -kMaxStoreys && space.storey() < kMaxStoreys) continue;
    return Invalid(space.id(), " is on storey ", space.storey(), ", and a world has ", kMaxStoreys,
                   " storeys and as many cellars; split the story");
  }
  Stacker(brief).Stack(has_upstairs);
  return absl::OkStatus();
}

}  // namespace diorama::expander
