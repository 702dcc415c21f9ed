#include "services/placer/outdoors/standing.h"

namespace diorama::placer::outdoors {
namespace {

// Metres.
constexpr double kTrunk = 0.9;
constexpr double kBetweenGroups = 0.5;
constexpr double kDeepestSunk = 0.42;  // Of a base, on the high side of a slope.
constexpr double kWalker = 0.33;       // Its radius, and a little for what lies between nodes.
constexpr double kReach = 0.8;
constexpr double kWaded = 0.45;  // The depth that reeds and rocks stand in.
constexpr double kLining = 2;
constexpr double kPavementLift = 0.1;
constexpr double kLaidLift = 0.02;
constexpr double kLow = 0.1;  // A walker steps on what is lower.

constexpr int kJoinedGroup = -4;  // Of all whose setting is not free.

// What touches the ground. A plant's top may be wider.
Footprint BaseOf(const Standing& one) {
  Footprint base = one.Stand();
  if (one.wild && one.Clearance() == 0)
    base.size = base.size * (one.soft && one.height > 1.5 * one.area.size.x ? 0.35 : 0.8);
  return base;
}

// Whether its base is at the surface of the water.
bool IsAfloat(const Standing& one, const Node& middle) {
  return one.floats ||
         (one.setting == Standing::kEmbedded && middle.Is(kWater) && !middle.Is(kDeck));
}

bool IsGroundFit(const Standing& one, const Spot& spot, const Works& works) {
  const Ground& ground = works.ground;
  if (one.setting == Standing::kEmbedded)
    return ground.All(one.area, 0, [&](int index, double) { return !ground[index].Is(kBuilt); });
  const Node& middle = ground.NodeAt(one.area.at);
  const bool is_common = spot.by != nullptr && (!one.soft || one.floats);
  const bool wades = one.wild && spot.by != nullptr && spot.by->type == Region::kWaterside;
  const Footprint taken =
      one.wild && !one.floats
          ? one.Stand().Grown(one.soft ? -0.2 * std::min(one.area.size.x, one.area.size.z) : 0)
          : one.area;
  const int barred =
      (spot.on_way ? 0 : kWay) | kBuilt | (spot.on_way || one.floats ? 0 : kGap) |
      (one.soft || (spot.on_way && middle.Is(kDeck)) ? 0 : kKept) |
      ((spot.by != nullptr && !spot.on_way && !one.soft) || spot.is_pinned ? 0 : kPavement);
  const auto is_fit = [&](const Node& node) {
    if (node.Is(barred) || !works.Allows(node, spot.plot, is_common || !one.wild)) return false;
    if (one.floats)
      return node.Is(kWater) && !node.Is(kDeck) && node.water - node.height > 0.15 &&
             std::abs(node.water - middle.water) < 0.04;
    if (node.Is(kDeck) != middle.Is(kDeck) || node.Is(kPavement) != middle.Is(kPavement))
      return false;
    if (node.Is(kDeck)) return std::abs(node.deck - middle.deck) < 0.005;
    return !node.Is(kWater) || (wades && node.water - node.height < kWaded);
  };
  const double margin = middle.Is(kDeck) && !one.floats ? (one.soft ? 0.9 : 0.5)
                        : one.soft                      ? 0
                        : one.floats                    ? 0.1
                        : one.wild                      ? 0.3
                                                        : 0.15;
  if (!is_fit(middle) ||
      !ground.All(taken, margin, [&](int index, double) { return is_fit(ground[index]); }))
    return false;
  // A bridge's piers are wider than its deck. Only a boat that is moored there lies alongside.
  const bool is_moored = spot.by != nullptr && spot.by->type == Region::kRoute;
  if (one.floats && !one.soft && !is_moored)
    return ground.All(taken, 1, [&](int index, double) { return !ground[index].Is(kDeck); });
  if (one.floats || middle.Is(kDeck)) return true;
  // A tree's crown keeps clear of a high bridge.
  const auto is_open = [&](int index, double) {
    return !ground[index].Is(kDeck) || ground[index].deck + 1 < middle.height + one.Clearance();
  };
  if (one.Clearance() > 0 && !ground.All(one.area, 0.5, is_open)) return false;
  // The ground can be levelled, but not where it is settled.
  const Footprint base = BaseOf(one);
  const double give = one.wild ? kDeepestSunk : 0.45 + 0.45 * base.radius();
  float low = middle.height;
  float high = low;
  float settled_low = INFINITY;
  float settled_high = -INFINITY;
  return ground.All(base, 0.3, [&](int index, double) {
    const Node& node = ground[index];
    low = std::min(low, node.height);
    high = std::max(high, node.height);
    if (node.Is(kLevelled)) settled_low = std::min(settled_low, node.height);
    if (node.Is(kLevelled)) settled_high = std::max(settled_high, node.height);
    return high - low <= give + (one.wild ? 0.25 : 0) && settled_high - settled_low <= 0.35;
  });
}

// Whether it hides what must be seen, or has a crown that is too low to walk under on a way.
bool Hides(const Standing& one, const Ground& ground) {
  constexpr double kHarmless = 2.2;  // Metres high.
  constexpr double kShadow = 0.55;   // Of its height: the ground that it hides.
  if (one.height < kHarmless || one.is_prop()) return false;
  const auto is_free_of = [&](const Footprint& area, int uses) {
    return ground.All(area, 0, [&](int index, double) { return !ground[index].Is(uses); });
  };
  const Vec crown = one.area.Reach() * 1.3;
  const double hidden = kShadow * one.height;
  return !is_free_of({one.area.at - kSouth * (hidden / 2), crown + kSouth * hidden, kSouth, true},
                     kSeen) ||
         (one.Clearance() > 0 &&
          !is_free_of({one.area.at, one.area.size * 0.9, one.area.front, true}, kWay | kKept));
}

}  // namespace

Footprint Standing::Stand() const {
  if (Clearance() == 0) return area;
  const double trunk = std::max(kTrunk, 0.22 * area.size.x);
  return {area.at, {std::min(trunk, area.size.x), std::min(trunk, area.size.z)}, area.front};
}

bool Clashes(const Standing& one, const Obstacle& other) {
  if (one.setting != Standing::kFree && other.group == kJoinedGroup) return false;
  const Footprint stand = one.Stand();
  if (one.soft) return Overlap(one.area.Grown(-0.1 * one.area.size.x), other.stand);
  if (one.wild && other.wild) {
    const double apart = Length(one.area.at - other.body.at);
    const bool are_peers = one.height < 2 * other.height && other.height < 2 * one.height;
    const double crowns = (are_peers && one.group != other.group ? 0.55
                           : are_peers                           ? 0.42
                                                                 : 0) *
                          (one.area.radius() + other.body.radius());
    return apart < std::max(crowns, 0.55 *
                                        (std::min(stand.size.x, stand.size.z) +
                                         std::min(other.stand.size.x, other.stand.size.z)) /
                                        2);
  }
  // What is low enough stands under a crown.
  const Footprint& ours = other.height + 0.2 < one.Clearance() ? stand : one.area;
  const bool is_under_eaves = other.height > 100 && one.height < 2;
  const Footprint& theirs =
      one.height + 0.2 < other.clearance || is_under_eaves ? other.stand : other.body;
  const bool is_close = one.group == other.group || other.group < 0;
  return Overlap(ours.Grown(is_under_eaves         ? 0.25
                            : is_close || one.wild ? 0.01
                                                   : kBetweenGroups),
                 theirs);
}

Obstacle ObstacleOf(const Standing& one) {
  return {one.area,        one.Stand(), one.height,
          one.Clearance(), one.wild,    one.setting == Standing::kFree ? one.group : kJoinedGroup};
}

void Block(const Standing& one, Ground& ground) {
  if (!one.soft && !one.floats && one.height > kLow) ground.Mark(one.Stand(), kWalker, kSolid);
}

bool Fits(const Standing& one, const Spot& spot, const Works& works) {
  if (!works.ground.Holds(one.wild ? BaseOf(one) : one.area, one.wild ? 0.1 : 0.4) ||
      !IsGroundFit(one, spot, works) || (works.is_enclosed && Hides(one, works.ground)))
    return false;
  return !works.obstacles.Any(one.area, kBetweenGroups,
                              [&](const Obstacle& other) { return Clashes(one, other); });
}

void Occupy(const Standing& one, Works& works) {
  if (one.soft) return;
  Ground& ground = works.ground;
  works.obstacles.Add(ObstacleOf(one));
  if (one.setting == Standing::kEmbedded) return;
  Block(one, ground);
  if (one.floats) return;
  if (one.wild || ground.NodeAt(one.area.at).Is(kDeck)) return;
  double height = ground.MeanHeight(one.area);
  ground.All(one.area, 0.3, [&](int index, double) {
    if (ground[index].Is(kLevelled)) height = ground[index].height;
    return !ground[index].Is(kLevelled);
  });
  if (one.area.radius() > 0.5) ground.Level(one.area, height, 1 + 0.5 * one.area.radius(), false);
  // Its front is where it is used from.
  const v1::Traits& traits = one.thing->traits();
  if (traits.has_front() && one.height > 1.5 && one.setting == Standing::kFree)
    ground.Mark({one.area.ToSite({0, one.area.size.z / 2 + 0.7}),
                 {0.6 * one.area.size.x, 0.5},
                 one.area.front},
                0, kKept);
}

std::vector<int> WalkFrom(int start, const Ground& ground) {
  std::vector<int> from(ground.count(), -1);
  std::deque<int> open = {start};
  from[open.front()] = open.front();
  const int columns = ground.columns();
  // Between the site's edge and what is solid next to it, there is no ground to stand on.
  const auto is_ledge = [&](int index) {
    const int column = std::min(std::max(index % columns, 1), columns - 2);
    const int row = std::min(std::max(index / columns, 1), ground.count() / columns - 2);
    return ground[row * columns + column].Is(kSolid) && !ground[index].Is(kWay);
  };
  while (!open.empty()) {
    const int index = open.front();
    open.pop_front();
    const Node& here = ground[index];
    for (const int next : {index - columns, index + columns, index % columns == 0 ? -1 : index - 1,
                           (index + 1) % columns == 0 ? -1 : index + 1}) {
      if (next < 0 || next >= ground.count() || from[next] >= 0) continue;
      const Node& node = ground[next];
      const bool is_edge = node.Is(kDeck) != here.Is(kDeck) && !(node.Is(kWay) && here.Is(kWay));
      if (node.Is(kSolid) || is_ledge(next) || (node.Is(kWater) && !node.Is(kDeck)) ||
          std::abs(node.top() - here.top()) > (is_edge ? 0.22 : 0.45))
        continue;
      from[next] = index;
      node.Is(kWay | kKept) ? open.push_front(next) : open.push_back(next);
    }
  }
  return from;
}

void KeepInReach(std::deque<Standing>& things, Works& works) {
  Ground& ground = works.ground;
  const std::vector<int> from = WalkFrom(ground.IndexAt(works.entrance), ground);
  std::vector<bool> is_kept(ground.count());
  for (Standing& one : things) {
    if (one.host >= 0 || one.wild || one.soft || one.distant || one.height <= kLow) continue;
    const Node& middle = ground.NodeAt(one.area.at);
    const double base = IsAfloat(one, middle) ? middle.water : middle.top();
    // Its corners may be empty, as a round thing's are.
    Footprint body = one.area;
    body.oval = one.floats;
    std::pair<double, int> nearest(INFINITY, -1);
    ground.All(body, kReach + 0.1, [&](int index, double gap) {
      const double reach =
          std::hypot(std::max(gap - (one.floats ? 0 : 0.25), 0.0), ground[index].top() - base);
      if (from[index] >= 0 && reach < kReach - 0.1) nearest = std::min(nearest, {reach, index});
      return true;
    });
    if (nearest.second < 0) {
      // A boat that nobody can board rides at anchor.
      one.distant = one.floats;
      if (!one.floats) one.left_out = "a walker could not get to it";
      continue;
    }
    for (int index = nearest.second; !is_kept[index] && !ground[index].Is(kWay);
         index = from[index]) {
      is_kept[index] = true;
      ground[index].uses |= kKept;
    }
  }
}

std::optional<Rest> RestOf(const Standing& one, const HeightField& field, const Ground& ground) {
  const Node& middle = ground.NodeAt(one.area.at);
  if (IsAfloat(one, middle)) return Rest{middle.water - std::min(0.12, 0.15 * one.height)};
  if (middle.Is(kDeck) && one.soft) return std::nullopt;  // Nothing grows through a floor.
  if (middle.Is(kDeck)) return Rest{middle.deck, "floor"};
  if (one.setting == Standing::kEmbedded) {
    // A thin one lines a bank, and stands at its foot.
    const Vec at = one.area.ToSite({0, one.area.size.z < kLining ? one.area.size.z / 2 : 0});
    return Rest{field.HeightAt(at.x, at.z)};
  }
  const Footprint base = BaseOf(one);
  double low = INFINITY;
  double high = -INFINITY;
  for (const double x : {-0.5, -0.17, 0.17, 0.5}) {
    for (const double z : {-0.5, -0.17, 0.17, 0.5}) {
      const Vec at = base.ToSite({x * base.size.x, z * base.size.z});
      low = std::min(low, field.HeightAt(at.x, at.z));
      high = std::max(high, field.HeightAt(at.x, at.z));
    }
  }
  if (high - low > kDeepestSunk) return std::nullopt;
  if (middle.Is(kPavement) && high - low < 0.004 && !one.wild)
    return Rest{low + kPavementLift, "floor"};
  return Rest{low + (middle.Is(kPavement | kLaid) ? kLaidLift : 0)};
}

}  // namespace diorama::placer::outdoors
