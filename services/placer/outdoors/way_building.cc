#include "services/placer/outdoors/way_building.h"

#include <queue>

#include "absl/container/flat_hash_map.h"

namespace diorama::placer::outdoors {
namespace {

// Rise over run.
constexpr double kSteepestPath = 0.55;
constexpr double kSteepestRoad = 0.18;
constexpr double kNeedsSteps = 0.34;
// Metres.
constexpr double kOverWater = 0.45;
constexpr double kOverGround = 0.16;  // Of a boardwalk: one step.
constexpr double kVerge = 2.5;        // Over which the ground eases to a way.
constexpr double kCutSide = 0.5;      // The same, to a cutting.
constexpr double kWidestPath = 3.6;

using Heights = std::vector<double>;

struct Profile {
  Heights heights;
  std::vector<bool> spans;  // It is carried there.
};

// Makes each run of spans a straight line between its ends.
void Stretch(Profile& profile) {
  Heights& y = profile.heights;
  for (size_t start = 0, end = 0; start < y.size(); start = end + 1) {
    for (end = start; end < y.size() && profile.spans[end];) ++end;
    const double from = y[start == 0 ? std::min(end, y.size() - 1) : start - 1];
    const double to = end < y.size() ? y[end] : from;
    for (size_t i = start; i < end; ++i)
      y[i] = std::lerp(from, to,
                       static_cast<double>(i - start + 1) / static_cast<double>(end - start + 1));
  }
}

// Cuts and fills alike, and then keeps between `lows` and `highs` as far as the grade allows.
void LimitGrade(double grade, Heights lows, Heights highs, Heights& y) {
  Heights onward = y;
  Heights back = y;
  for (size_t i = 1, last = y.size() - 1; i <= last; ++i) {
    onward[i] = std::clamp(y[i], onward[i - 1] - grade, onward[i - 1] + grade);
    back[last - i] =
        std::clamp(y[last - i], back[last - i + 1] - grade, back[last - i + 1] + grade);
    lows[i] = std::max(lows[i], lows[i - 1] - grade);
    highs[i] = std::min(highs[i], highs[i - 1] + grade);
  }
  for (size_t i = y.size(); i-- > 0;) {
    if (i + 1 < y.size()) lows[i] = std::max(lows[i], lows[i + 1] - grade);
    if (i + 1 < y.size()) highs[i] = std::min(highs[i], highs[i + 1] + grade);
    y[i] = lows[i] > highs[i] ? (lows[i] + highs[i]) / 2
                              : std::clamp((onward[i] + back[i]) / 2, lows[i], highs[i]);
  }
}

Profile ProfileOf(const Course& course, const WayPlan& plan, const Ground& ground) {
  const size_t count = course.size();
  const bool is_road = plan.width > kWidestPath || plan.kind == v1::Way::RAILS;
  Profile profile = {Heights(count), std::vector<bool>(count)};
  Heights& y = profile.heights;
  Heights lows(count, -INFINITY);
  Heights highs(count, INFINITY);
  for (size_t i = 0; i < count; ++i) {
    const Node& node = ground.NodeAt(course[i]);
    y[i] = node.top();
    // A cutting climbs out at its ends, where a walker comes in.
    y[i] -=
        std::min(plan.below, kNeedsSteps * 0.9 * static_cast<double>(std::min(i, count - 1 - i)));
    if (node.Is(kDeck | kWay | kPavement | kBuilt) ||
        (node.plot != 0 && node.Is(kLevelled) && !node.Is(kWater)))
      lows[i] = highs[i] = y[i] = node.top();
    if (node.Is(kDeck)) continue;
    profile.spans[i] = node.Is(kWater | kGap);
    if (node.Is(kWater)) lows[i] = node.water + std::max(kOverWater, plan.over_water);
    if (plan.kind == v1::Way::PIER && i > 0 && !node.Is(kWater)) lows[i] = y[i] + kOverGround;
  }
  if (plan.is_level) {
    for (size_t i = 0; i < count; ++i) {
      const double even =
          std::lerp(y.front(), y.back(), static_cast<double>(i) / static_cast<double>(count - 1));
      profile.spans[i] = profile.spans[i] || y[i] < even - 0.8;
    }
  }
  // A bridge starts on firm ground.
  const std::vector<bool> wet = profile.spans;
  for (size_t i = 1; i + 1 < count; ++i) {
    profile.spans[i] =
        wet[i] || ((wet[i - 1] || wet[i + 1]) && !ground.NodeAt(course[i]).Is(kDeck));
  }
  Stretch(profile);
  for (size_t i = 0; i < count; ++i) {
    if (profile.spans[i] && plan.kind != v1::Way::PIER && !is_road && wet[i])
      y[i] = std::max(y[i], lows[i]) + 0.3;
    if (profile.spans[i] && plan.kind == v1::Way::PIER && wet[i] && std::isfinite(lows[i]))
      y[i] = lows[i];
  }
  for (int pass = 0; pass < (is_road ? 24 : 4); ++pass) {
    const Heights before = y;
    for (size_t i = 1; i + 1 < count; ++i) y[i] = (before[i - 1] + before[i] + before[i + 1]) / 3;
  }
  LimitGrade(is_road                      ? kSteepestRoad
             : plan.kind == v1::Way::PIER ? 0.3
                                          : kSteepestPath,
             std::move(lows), std::move(highs), y);
  return profile;
}

// The kind of each stretch from one point to the next.
std::vector<v1::Way::Kind> KindsOf(const Course& course, const Profile& profile,
                                   const WayPlan& plan, const Works& works) {
  const Heights& y = profile.heights;
  const auto is_steep = [&](size_t i) {
    return i < y.size() - 1 && std::abs(y[i + 1] - y[i]) > kNeedsSteps;
  };
  // A way keeps only its middle clear of what was there first, and steps would run through that.
  const auto has_room = [&](size_t i) {
    const Footprint tread = {(course[i] + course[i + 1]) * 0.5,
                             {plan.width, Length(course[i + 1] - course[i])},
                             Unit(course[i + 1] - course[i])};
    return !works.obstacles.Any(tread, 0,
                                [&](const Obstacle& other) { return Overlap(tread, other.stand); });
  };
  std::vector<v1::Way::Kind> kinds(y.size() - 1, plan.kind);
  for (size_t i = 0; i < kinds.size() && plan.kind != v1::Way::PIER; ++i) {
    if (profile.spans[i] || profile.spans[i + 1]) {
      kinds[i] = v1::Way::BRIDGE;
    } else if (plan.kind == v1::Way::PATH && is_steep(i) &&
               (is_steep(i + 1) || (i > 0 && is_steep(i - 1))) && has_room(i)) {
      kinds[i] = v1::Way::STEPS;
    }
  }
  return kinds;
}

bool IsCarried(v1::Way::Kind kind) { return kind == v1::Way::BRIDGE || kind == v1::Way::PIER; }

void Grade(const Course& course, const WayPlan& plan, const Heights& heights,
           const std::vector<v1::Way::Kind>& kinds, Ground& ground) {
  const double half = plan.width / 2;
  // A cutting has room at its foot for what lines it.
  const double level = half + plan.pavement + (plan.below > 0 ? 2 : 1) * kCell;
  const double verge = plan.below > 0 ? kCutSide : kVerge;
  const bool is_laid = !plan.is_unseen && (plan.kind == v1::Way::STREET || IsLaid(plan.surface));
  for (const Ground::Near& near : ground.Survey(course, level + verge)) {
    Node& node = ground[near.node];
    const auto kind_at = [&](double along) {
      return kinds[std::min(static_cast<size_t>(std::max(along, 0.0)), kinds.size() - 1)];
    };
    const v1::Way::Kind kind = kind_at(near.along);
    // A bridge's parapets and buttresses are wider than its deck, up to its very ends.
    if (near.gap <= level && (kind_at(near.along - kCell) == v1::Way::BRIDGE ||
                              kind_at(near.along + kCell) == v1::Way::BRIDGE))
      node.uses |= kKept;
    const double y = Between(heights, near.along);
    // A way ends square, though the nodes near it lie in a round.
    const bool is_past = !IsClosed(course) && near.gap > 0.3 &&
                         ((near.along <= 0 && Dot(ground.PlaceOf(near.node) - course[0],
                                                  Unit(course[0] - course[1])) > 0.3) ||
                          (near.along >= static_cast<float>(kinds.size()) &&
                           Dot(ground.PlaceOf(near.node) - course.back(),
                               Unit(course.back() - course[kinds.size() - 1])) > 0.3));
    if (IsCarried(kind)) {
      if (near.gap <= level && !is_past)
        node.height = std::min(node.height, static_cast<float>(y - 0.04));
      if (near.gap <= half + plan.pavement && !node.Is(kDeck) && !is_past) {
        node.deck = static_cast<float>(y);
        node.uses |= kDeck | kWay | kLevelled;
      }
      if (near.gap <= level && !node.Is(kWater)) node.uses |= kKept;
      continue;
    }
    const double bed = y - (kind == v1::Way::STEPS ? 0.1 : 0);
    if (node.Is(kDeck) && near.gap <= half) {
      node.height = std::max(
          node.height,
          std::min(static_cast<float>(bed), node.Is(kWater) ? node.height : node.deck - 0.03F));
    } else if (!node.Is(kWater | kLevelled | kGap | kDeck)) {
      node.height = static_cast<float>(
          std::lerp(bed, double{node.height}, Eased((near.gap - level) / verge)));
    }
    if (near.gap <= level) node.uses |= kLevelled;
    if (is_past) continue;
    if (near.gap <= half + 0.05) {
      node.uses = (node.uses & ~kPavement) | kWay | (is_laid ? kLaid : 0);
    } else if (near.gap <= half + plan.pavement && !node.Is(kWay)) {
      node.uses |= kPavement;
    }
    if (kind == v1::Way::STEPS && near.gap <= level) node.uses |= kKept;
  }
}

// What it costs to step on a node, over a metre of open ground. Infinite where one cannot.
double CostOf(const Works& works, int index, int own_plot) {
  const Ground& ground = works.ground;
  const Node& node = ground[index];
  if (node.Is(kSolid | kBuilt)) return INFINITY;
  double cost = 1 + 0.5 * Noise(works.seed, ground.PlaceOf(index) * 0.2);
  if (node.Is(kWater | kGap) && !node.Is(kDeck)) cost += 7;
  if (!works.Allows(node, own_plot, true)) cost += 12;
  for (const Vec side : {Vec{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
    const Node& beside = ground.NodeAt(ground.PlaceOf(index) + side);
    if (beside.Is(kSolid | kBuilt | kWater) || !works.Allows(beside, own_plot, true)) cost += 2;
  }
  return cost + (ground.Holds(ground.PlaceOf(index), 3) ? 0 : 2);
}

Course Smoothed(Course route, const Ground& ground) {
  for (int pass = 0; pass < 10; ++pass) {
    for (size_t i = 1; i + 1 < route.size(); ++i) {
      const Vec moved = (route[i - 1] + route[i] + route[i + 1]) * (1.0 / 3);
      const Node& old = ground.NodeAt(route[i]);
      const bool is_clear = ground.All({moved, {}}, 0.8, [&](int index, double) {
        return !ground[index].Is(kSolid | kBuilt) && (old.Is(kWater) || !ground[index].Is(kWater));
      });
      if (is_clear) route[i] = moved;
    }
  }
  return route;
}

}  // namespace

void BuildWay(const Course& course, const WayPlan& plan, Works& works) {
  const Profile profile = ProfileOf(course, plan, works.ground);
  const std::vector<v1::Way::Kind> kinds = KindsOf(course, profile, plan, works);
  // What crosses a paving is that paving.
  std::vector<bool> hidden;
  for (size_t i = 0; i < kinds.size(); ++i) {
    const bool is_paved =
        works.ground.NodeAt(course[i]).Is(kDeck) && works.ground.NodeAt(course[i + 1]).Is(kDeck);
    hidden.push_back(is_paved || (plan.is_unseen && kinds[i] == v1::Way::PATH));
  }
  Grade(course, plan, profile.heights, kinds, works.ground);
  for (size_t start = 0, end = 0; start < kinds.size(); start = end) {
    while (end < kinds.size() && kinds[end] == kinds[start] && hidden[end] == hidden[start]) ++end;
    if (hidden[start]) continue;
    v1::Way& way = *works.land.add_ways();
    way.set_kind(kinds[start]);
    way.set_space(works.space);
    const bool is_own = kinds[start] == plan.kind;
    way.set_width(InMillimetres(plan.width + (is_own ? 0 : 2 * plan.pavement)));
    way.set_pavement(is_own ? plan.pavement : 0);
    way.set_lanes(plan.lanes);
    *way.mutable_surface() = plan.surface;
    if (!is_own && !IsLaid(plan.surface)) {
      way.mutable_surface()->set_material(
          kinds[start] == v1::Way::BRIDGE && plan.kind == v1::Way::PATH ? "planks" : "stone");
      way.mutable_surface()->clear_colour();
    }
    for (size_t i = start; i <= end; ++i) {
      v1::Position& point = *way.add_course();
      WriteVec(course[i], point);
      point.set_y(InMillimetres(profile.heights[i]));
    }
  }
}

Course FindRoute(const Works& works, Vec from, int plot, const std::function<bool(int)>& is_goal,
                 std::optional<Vec> toward) {
  constexpr size_t kMostVisits = 120'000;
  const Ground& ground = works.ground;
  struct Visit {
    double cost = INFINITY;
    int from = -1;
    bool is_done = false;
  };
  absl::flat_hash_map<int, Visit> visits;
  using Step = std::pair<double, int>;
  std::priority_queue<Step, std::vector<Step>, std::greater<>> steps;
  const int start = ground.IndexAt(from);

  visits[start].cost = 0;
  for (steps.emplace(0, start); !steps.empty() && visits.size() < kMostVisits;) {
    const int index = steps.top().second;
    steps.pop();
    if (std::exchange(visits[index].is_done, true)) continue;
    if (is_goal(index)) {
      Course route;
      for (int at = index; at != start; at = visits[at].from) route.push_back(ground.PlaceOf(at));
      route.push_back(from);
      std::ranges::reverse(route);
      return Smoothed(std::move(route), ground);
    }
    const double so_far = visits[index].cost;
    for (const Vec step :
         {Vec{0, 1}, {1, 0}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}) {
      const Vec at = ground.PlaceOf(index) + step;
      if (!ground.Holds(at) || ground.NodeAt(at - step * 0.5).Is(kSolid | kBuilt)) continue;
      const int next = ground.IndexAt(at);
      const bool is_spanned = ground[next].Is(kWater | kGap) || ground[index].Is(kWater | kGap);
      const double slope =
          is_spanned ? 0 : std::abs(ground[next].top() - ground[index].top()) / Length(step);
      const double cost = so_far + Length(step) * (CostOf(works, next, plot) + 14 * slope * slope);
      Visit& visit = visits[next];
      if (cost >= visit.cost) continue;
      visit = {cost, index};
      steps.emplace(cost + (toward ? Length(*toward - at) : 0), next);
    }
  }
  return {};
}

}  // namespace diorama::placer::outdoors
