#include "services/placer/floor_plan/storeys.h"

#include "common/space/room_message.h"
#include "services/placer/floor_plan/floors.h"

namespace diorama::placer::floor_plan {
namespace {

constexpr Mm kTallRoom = 4400;
constexpr Mm kEvenedOut = 1000;  // A ceiling this little below its storey's is raised to it.
// m².
constexpr double kLargestStorey = 900;  // Past this, the planner adds another.
constexpr double kSpareRoom = 9;        // What fills a storey that no room is left for.

// A space with those within it, which stay on one storey.
struct Suite {
  std::vector<int> spaces;
  double area = 0;
  std::string place;
  bool is_tall = false;
  std::vector<Level> levels;
  bool is_fixed = false;
  int storey = 0;
};

// What is connected to a space stays on its storey, unless it has one of its own.
void FollowWays(Plan& plan) {
  const auto goes_below = [&](const Space& space) {
    return plan.cellars > 0 && !plan.is_story && !space.levels.empty() &&
           space.levels[0] == Level::kCellar;
  };
  const auto spread = [&] {
    for (bool changed = true; changed;) {
      changed = false;
      for (const Way& way : plan.ways) {
        if (way.from == kNoSpace || way.to == kNoSpace) continue;
        Space* known = &plan.spaces[way.from];
        Space* other = &plan.spaces[way.to];
        if (!known->keeps_storey) std::swap(known, other);
        if (!known->keeps_storey || other->keeps_storey || goes_below(*other)) continue;
        other->storey = other->outdoors ? 0 : known->storey;
        changed = other->keeps_storey = true;
      }
    }
  };
  const auto ground = [&](int space) {
    if (space != kNoSpace) plan.spaces[space].keeps_storey = true;
  };
  for (const Way& way : plan.ways) {
    if (way.from == kNoSpace || way.to == kNoSpace) ground(way.Other(kNoSpace));
  }
  // With a stated number of storeys, the rest must be free to fill them.
  if (plan.storeys > 1 && !plan.is_story) return;
  // The ground floor has the first claim.
  std::vector<int> aloft;
  for (int i = 0; i < plan.space_count(); ++i) {
    if (plan.spaces[i].keeps_storey && plan.spaces[i].storey != 0) aloft.push_back(i);
  }
  const std::vector<Way> ways = plan.ways;
  std::erase_if(plan.ways, [&](const Way& way) {
    return std::ranges::binary_search(aloft, way.from) || std::ranges::binary_search(aloft, way.to);
  });
  spread();
  plan.ways = ways;
  spread();
  for (const Way& way : plan.ways) {
    for (const int end : {way.from, way.to}) {
      if (end != kNoSpace && !goes_below(plan.spaces[end])) ground(end);
    }
  }
}

std::vector<Suite> SuitesOf(const Plan& plan) {
  std::vector<Suite> suites(plan.spaces.size());
  for (int i = 0; i < plan.space_count(); ++i) {
    const Space& space = plan.spaces[i];
    int host = i;
    while (plan.spaces[host].within != kNoSpace) host = plan.spaces[host].within;
    Suite& suite = suites[host];
    suite.spaces.push_back(i);
    suite.area += space.area;
    suite.place = plan.spaces[host].place;
    suite.is_tall |= space.height > kTallRoom && !space.is_hall();
    suite.levels = plan.spaces[host].levels;
    if (space.keeps_storey && (!suite.is_fixed || host == i)) suite.storey = space.storey;
    suite.is_fixed |= space.keeps_storey || space.entrance || plan.is_story;
  }
  std::erase_if(suites, [](const Suite& suite) { return suite.spaces.empty(); });
  std::ranges::stable_sort(suites, std::greater(), &Suite::area);
  return suites;
}

void CountStoreys(const std::vector<Suite>& suites, Plan& plan) {
  if (plan.storeys == 0) {
    std::map<Level, double> area;
    for (const Suite& suite : suites) {
      area[suite.is_fixed || suite.levels.empty() ? Level::kGround : suite.levels[0]] += suite.area;
    }
    const double storey = std::max(area[Level::kGround], kLargestStorey);
    plan.storeys = std::min(1 + static_cast<int>(std::ceil(area[Level::kUpper] / storey)) +
                                (area[Level::kTop] > 0 ? 1 : 0),
                            kMaxStoreys);
    if (area[Level::kCellar] > 0) plan.cellars = std::max(plan.cellars, 1);
  }
  for (const Space& space : plan.spaces) {
    plan.storeys = std::max(plan.storeys, space.storey + 1);
    plan.cellars = std::max(plan.cellars, -space.storey);
  }
}

// 0 for a storey that it likes best, 1 for one that it accepts, and more for the rest.
int Reluctance(const Plan& plan, const Suite& suite, int storey) {
  const auto is_at = [&](Level level) {
    if (level == Level::kTop) return storey == plan.storeys - 1;
    return level == (storey < 0 ? Level::kCellar : storey == 0 ? Level::kGround : Level::kUpper);
  };
  const auto found = std::ranges::find_if(suite.levels, is_at);
  if (found != suite.levels.end()) return found == suite.levels.begin() ? 0 : 1;
  if (storey < 0) return 8;
  if (suite.levels.empty()) return 0;
  return storey == 0 || suite.levels[0] == Level::kTop ? 3 : 5;
}

class Stacking {
 public:
  Stacking(const Plan& plan, std::vector<Suite>& suites) : plan_(plan), suites_(suites) {
    for (const Suite& suite : suites) {
      if (suite.is_fixed) Count(suite, 1);
    }
    // Those with no wishes go last, to where there is room.
    std::map<std::pair<std::string, int>, int> kinds;
    for (const bool has_wishes : {true, false}) {
      for (Suite& suite : suites) {
        if (suite.is_fixed || suite.levels.empty() == has_wishes) continue;
        const auto cost = [&](int storey) {
          // Rooms of one kind spread over the storeys that they accept.
          const int reluctance = Reluctance(plan, suite, storey);
          return std::tuple(reluctance > 1 ? reluctance : 0,
                            storey < 0 ? 0 : kinds[{suite.place, storey}] + reluctance,
                            area_[storey]);
        };
        for (int storey = -plan.cellars; storey < plan.storeys; ++storey) {
          if (cost(storey) < cost(suite.storey)) suite.storey = storey;
        }
        ++kinds[{suite.place, suite.storey}];
        Count(suite, 1);
      }
    }
  }

  // Returns whether the storey has a room.
  bool Fill(int storey) {
    if (count_[storey] > 0) return true;
    Suite* best = nullptr;
    const auto cost = [&](const Suite& suite) {
      return std::tuple(Reluctance(plan_, suite, storey) - Reluctance(plan_, suite, suite.storey),
                        storey < 0 && plan_.spaces[suite.spaces[0]].daylight, -area_[suite.storey]);
    };
    for (Suite& suite : suites_) {
      if (suite.is_fixed || count_[suite.storey] < 2) continue;
      if (best == nullptr || cost(suite) < cost(*best)) best = &suite;
    }
    if (best != nullptr) Move(*best, storey);
    return best != nullptr;
  }

  // Moves a suite wherever that mends more imbalance than its reluctance is worth.
  void Balance() {
    constexpr double kReluctanceCost = 0.09;  // In storeys of imbalance.
    double total = 1;
    for (int storey = 0; storey < plan_.storeys; ++storey) total += area_[storey];
    for (size_t moves = 0; moves < suites_.size(); ++moves) {
      double most = 0.01;
      std::pair<Suite*, int> best;
      for (Suite& suite : suites_) {
        const int home = suite.storey;
        if (suite.is_fixed || suite.is_tall || home < 0 || count_[home] < 2) continue;
        const double share = std::min(1.0, 4 * suite.area * plan_.storeys / total);
        for (int storey = 0; storey < plan_.storeys; ++storey) {
          const double mean = total / plan_.storeys;
          const double gain =
              (Imbalance(home, home, 0, mean) - Imbalance(home, storey, suite.area, mean)) -
              kReluctanceCost * share *
                  (Reluctance(plan_, suite, storey) - Reluctance(plan_, suite, home));
          if (gain > most) std::tie(most, best) = std::pair(gain, std::pair(&suite, storey));
        }
      }
      if (best.first == nullptr) return;
      Move(*best.first, best.second);
    }
  }

 private:
  // A row for each storey, from the lowest cellar.
  template <typename Value>
  struct ByStorey {
    Value& operator[](int storey) { return values[storey + kMaxStoreys]; }
    std::array<Value, size_t{2} * kMaxStoreys> values{};
  };

  void Count(const Suite& suite, int sign) {
    // Nothing is built over a tall room, so it bears no storey.
    area_[suite.storey] += suite.is_tall && suite.storey == 0 ? 0 : sign * suite.area;
    count_[suite.storey] += sign;
  }

  void Move(Suite& suite, int storey) {
    Count(suite, -1);
    suite.storey = storey;
    Count(suite, 1);
  }

  // In storeys of `mean` area, after a move. To overhang is far worse than to be set back.
  double Imbalance(int from, int to, double moved, double mean) {
    const auto area = [&](int storey) {
      return area_[storey] + (storey == to ? moved : 0) - (storey == from ? moved : 0);
    };
    double sum = 0;
    double largest = 0;  // Of those above.
    for (int storey = plan_.storeys - 1; storey >= 0; --storey) {
      const double lack = (largest - area(storey)) / mean;
      // A ship's decks should step back.
      if (largest > 0 && (lack > 0 || plan_.footprints[0] != Footprint::kHull))
        sum += lack > 0 ? lack : -0.1 * lack + 0.4 * lack * lack;
      largest = std::max(largest, area(storey));
    }
    return sum;
  }

  const Plan& plan_;
  std::vector<Suite>& suites_;
  ByStorey<double> area_;
  ByStorey<int> count_;
};

bool Covers(const Space& upper, const Space& lower) {
  if (!upper.bounds.Overlaps(lower.bounds)) return false;
  return (upper.is_box && lower.is_box) || !IntersectionOf(upper.floor, lower.floor).empty();
}

}  // namespace

void ChooseStoreys(Plan& plan) {
  FollowWays(plan);
  std::vector<Suite> suites = SuitesOf(plan);
  const int stated_storeys = plan.storeys;
  const int stated_cellars = plan.cellars;
  CountStoreys(suites, plan);
  Stacking stacking(plan, suites);
  for (int storey = -plan.cellars; storey < plan.storeys && !plan.is_story; ++storey) {
    const bool is_stated =
        stated_storeys > 0 && storey >= -stated_cellars && storey < stated_storeys;
    if (!stacking.Fill(storey) && is_stated) plan.Add(Added::kCloset, storey, kSpareRoom);
  }
  stacking.Balance();
  for (const Suite& suite : suites) {
    for (const int space : suite.spaces) {
      if (!plan.spaces[space].keeps_storey) plan.spaces[space].storey = suite.storey;
    }
  }
  for (Space& space : plan.spaces) {
    if (space.within != kNoSpace && plan.spaces[space.within].storey != space.storey) {
      space.within = kNoSpace;
    }
    if (space.storey < 0 || plan.is_buried) space.daylight = false;
  }
}

std::vector<int> RoomsOn(const Plan& plan, int storey) {
  std::vector<int> rooms;
  for (int i = 0; i < plan.space_count(); ++i) {
    if (plan.spaces[i].storey == storey && !plan.spaces[i].outdoors) rooms.push_back(i);
  }
  return rooms;
}

double AreaOn(const Plan& plan, int storey) {
  double area = 0;
  for (const int room : RoomsOn(plan, storey)) area += plan.spaces[room].area;
  return area;
}

bool IsTall(const Plan& plan, const Space& space) {
  return space.storey == 0 && plan.storeys > 1 && space.height > kTallRoom && !space.is_hall();
}

Mm RiseOver(const Plan& plan, int storey, bool over_tall_rooms) {
  Mm height = kLowestRoom;
  for (const Space& space : plan.spaces) {
    if (space.storey == storey && !space.outdoors && (over_tall_rooms || !IsTall(plan, space))) {
      height = std::max(height, space.height);
    }
  }
  return height + kSlab;
}

Mm HighestRise(const Plan& plan, bool over_tall_rooms) {
  Mm rise = kLowestRoom + kSlab;
  for (int storey = -plan.cellars; storey + 1 < plan.storeys; ++storey) {
    rise = std::max(rise, RiseOver(plan, storey, over_tall_rooms));
  }
  return rise;
}

void SetHeights(Plan& plan) {
  std::map<int, Mm> rises;
  for (int storey = -plan.cellars; storey < plan.storeys; ++storey) {
    const std::vector<int> rooms = RoomsOn(plan, storey);
    std::vector<const Space*> above;
    for (const Space& space : plan.spaces) {
      if (space.storey > storey) above.push_back(&space);
    }
    Mm ceiling = kLowestRoom;
    for (const int room : rooms) {
      Space& space = plan.spaces[room];
      space.is_covered =
          std::ranges::any_of(above, [&](const Space* upper) { return Covers(*upper, space); });
      if (space.is_covered || storey < 0 || space.height <= kTallRoom) {
        ceiling = std::max(ceiling, space.height);
      }
    }
    for (const int room : rooms) {
      Space& space = plan.spaces[room];
      const bool evens_out = space.added != Added::kAskedFor || !space.stairs.empty() ||
                             space.height + kEvenedOut >= ceiling;
      if (evens_out && !space.keeps_height) space.height = std::max(space.height, ceiling);
    }
    rises[storey] = ceiling + kSlab;
  }
  plan.elevations = {{0, 0}};
  for (int storey = 1; storey < plan.storeys; ++storey) {
    plan.elevations[storey] = plan.elevations[storey - 1] + rises[storey - 1];
  }
  for (int storey = -1; storey >= -plan.cellars; --storey) {
    plan.elevations[storey] = plan.elevations[storey + 1] - rises[storey];
  }
  for (Space& space : plan.spaces) {
    for (Stairs& stairs : space.stairs) {
      stairs.rise = rises[stairs.base < 0 ? space.storey - 1 : space.storey];
      if (stairs.base < 0) stairs.base = -stairs.rise;
    }
  }
}

}  // namespace diorama::placer::floor_plan
