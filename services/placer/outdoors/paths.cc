// The entrance, and the paths that join all else to the ways.
#include <utility>

#include "services/placer/outdoors/standing.h"
#include "services/placer/outdoors/steps.h"
#include "services/placer/outdoors/way_building.h"

namespace diorama::placer::outdoors {
namespace {

// Metres.
constexpr double kLongestFrontPath = 30;
constexpr double kPathWidth = 1.3;

// Marks what can be walked to along the ways from `start`, and the plots that those come to.
void Spread(int start, Works& works) {
  Ground& ground = works.ground;
  std::vector<int> open = {start};
  ground[start].uses |= kJoined;
  while (!open.empty()) {
    const Vec at = ground.PlaceOf(open.back());
    const Node& from = ground[open.back()];
    open.pop_back();
    if (from.plot != 0) works.plots[from.plot].is_joined = true;
    for (const Vec step : {Vec{kCell, 0}, {-kCell, 0}, {0, kCell}, {0, -kCell}}) {
      const int index = ground.IndexAt(at + step);
      Node& node = ground[index];
      const bool is_walked =
          node.Is(kWay | kPavement | kDeck) ||
          (node.plot != 0 && (works.plots[node.plot].is_common || node.plot == from.plot));
      if (node.Is(kJoined) || !is_walked || std::abs(node.top() - from.top()) > 0.4) continue;
      node.uses |= kJoined;
      open.push_back(index);
    }
  }
}

bool IsGoal(const Works& works, const Node& node) {
  return node.Is(kJoined) &&
         (node.Is(kWay | kPavement | kDeck) || works.plots[node.plot].is_common);
}

// Straight ahead, if that soon meets a way.
Course FrontPath(const Works& works, Vec door, Vec out, int plot) {
  for (double length = 0.5; length < kLongestFrontPath; length += 0.5) {
    const Vec at = door + out * length;
    const Node& node = works.ground.NodeAt(at);
    if (IsGoal(works, node))
      return {door, at + out * (node.Is(kPavement | kLaid | kDeck) ? 0 : 0.4)};
    const bool is_foreign = length > 1.5 && !works.Allows(node, plot, true);
    if (!works.ground.Holds(at) || node.Is(kWater | kGap | kSolid | kBuilt) || is_foreign) break;
  }
  return {};
}

// The middle of each side of a plot is a door, and the one nearest to a way is taken.
Course PathTo(const Region& region, const Works& works) {
  const Footprint& area = region.area;
  const int plot = region.type == Region::kPlot ? works.plots[region.plot].parent : region.plot;
  std::vector<std::pair<Vec, Vec>> doors;
  if (region.door) doors.emplace_back(*region.door, region.door_front);
  for (const Vec side : {kSouth, Vec{1, 0}, Vec{-1, 0}, -kSouth}) {
    const Vec out = area.ToSite(side) - area.at;
    const Vec edge = area.ToSite({side.x * area.size.x / 2, side.z * area.size.z / 2});
    if (!region.door)
      doors.emplace_back(edge + out * (region.type == Region::kPlot ? -0.8 : 0.7), out);
  }
  Course best;
  for (const auto& [door, out] : doors) {
    const Course path = FrontPath(works, door, out, plot);
    if (!path.empty() && (best.empty() || LengthOf(path) < LengthOf(best))) best = path;
  }
  for (size_t i = 0; i < doors.size() && best.empty(); ++i) {
    const auto [door, out] = doors[i];
    best = FindRoute(works, door + out * 1.6, plot,
                     [&](int node) { return IsGoal(works, works.ground[node]); });
    if (!best.empty()) best.insert(best.begin(), door);
  }
  return best;
}

}  // namespace

void ChooseEntrance(Works& works) {
  Ground& ground = works.ground;
  const Vec wanted =
      works.is_enclosed ? works.inner.at : Vec{ground.size().x / 2, ground.size().z - 1.5};
  std::pair<double, int> best(INFINITY, ground.IndexAt(wanted));
  for (int i = 0; i < ground.count(); ++i) {
    const Node& node = ground[i];
    if (node.Is(kSolid | kBuilt) || (node.Is(kWater | kGap) && !node.Is(kDeck)) ||
        !ground.Holds(ground.PlaceOf(i), 1.5))
      continue;
    const bool is_way =
        node.Is(kWay) && ground[i + 1].Is(kWay) && ground[i - 1].Is(kWay) && !node.Is(kWater);
    best = std::min(best, {Length(ground.PlaceOf(i) - wanted) + (is_way ? 0 : 1000), i});
  }
  works.entrance = ground.PlaceOf(best.second);
  ground.Mark({works.entrance, {}}, 0.8, kWay);
  ground.Mark({works.entrance, {}}, 1.5, kKept | kSeen);
}

void JoinTheLargestPart(Works& works) {
  Ground& ground = works.ground;
  std::vector<int> own = WalkFrom(ground.IndexAt(works.entrance), ground);
  const auto size = [](const std::vector<int>& part) {
    return std::ranges::count_if(part, [](int from) { return from >= 0; });
  };
  const int64_t walked = size(own);
  std::vector<bool> is_seen(ground.count());
  int64_t unseen = std::ranges::count(own, -1);
  // A few floods find any part that is as large, and cost little.
  constexpr int kMostFloods = 6;
  for (int start = 0, floods = 0;
       start < ground.count() && floods < kMostFloods && unseen > walked / 2; start += 97) {
    const Node& node = ground[start];
    const double slope =
        std::abs(ground.NodeAt(ground.PlaceOf(start) + Vec{1, 1}).height - node.height);
    if (own[start] >= 0 || is_seen[start] || node.Is(kWater | kSolid | kDeck) || slope > 0.3)
      continue;
    ++floods;
    const std::vector<int> part = WalkFrom(start, ground);
    // A climb needs its length, so the path starts as far off as that is.
    const double level = ground.NodeAt(works.entrance).top();
    std::pair<double, int> best(INFINITY, start);
    for (int i = 0; i < ground.count(); ++i) {
      if (part[i] < 0) continue;
      is_seen[i] = true;
      const double needed = 8 + 2.6 * std::abs(ground[i].height - level);
      if (ground.Holds(ground.PlaceOf(i), 3))
        best = std::min(best, {std::abs(Length(ground.PlaceOf(i) - works.entrance) - needed), i});
    }
    unseen -= size(part);
    if (size(part) < 0.7 * static_cast<double>(walked)) continue;
    const Course route = FindRoute(
        works, ground.PlaceOf(best.second), 0,
        [&](int at) { return Length(ground.PlaceOf(at) - works.entrance) < 1.5; }, works.entrance);
    if (route.size() < 2) return;
    ground[best.second].uses |= kWay;
    BuildWay(Resampled(route, 1), {.width = kPathWidth, .surface = works.path}, works);
    return;
  }
}

void JoinRegions(Works& works) {
  Ground& ground = works.ground;
  Spread(ground.IndexAt(works.entrance), works);
  const WayPlan plan = {
      .width = kPathWidth, .surface = works.path, .is_unseen = IsLaid(works.land.cover())};
  std::vector<Region*> wanting;
  for (Region& region : works.regions) {
    if (std::exchange(region.wants_path, false)) wanting.push_back(&region);
  }
  // Near ones first, so that far ones branch from their paths.
  std::ranges::stable_sort(
      wanting, {}, [&](const Region* region) { return Length(region->area.at - works.entrance); });
  for (Region* region : wanting) {
    if (region->type == Region::kPlot ? works.plots[region->plot].is_joined
                                      : region->door && IsGoal(works, ground.NodeAt(*region->door)))
      continue;
    const Course line = PathTo(*region, works);
    if (line.size() < 2) continue;
    const Course course = Resampled(line, 1);
    BuildWay(course, plan, works);
    for (const Vec at : {course.back(), course.front()}) Spread(ground.IndexAt(at), works);
    const Footprint middle = {course[course.size() / 2], {kPathWidth, kPathWidth}};
    works.Add({Region::kRoute, middle, course, kPathWidth / 2},
              Wish(v1::Landscape::Element::default_instance(), 0), {"path"});
  }
}

}  // namespace diorama::placer::outdoors
