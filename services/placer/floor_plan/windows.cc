#include "services/placer/floor_plan/windows.h"

#include "services/placer/floor_plan/floors.h"

namespace diorama::placer::floor_plan {
namespace {

using Kind = OpeningPlan::Kind;

constexpr Mm kPier = 200;   // The least wall beside a window.
constexpr Mm kView = 1200;  // Of open air before one.
constexpr Mm kNarrowWindow = 600;
constexpr Mm kPitch = 2700;
constexpr Mm kWidePitch = 3600;  // For a tall room, or one with little glass.
constexpr Mm kTallRoom = 3900;
constexpr double kUsualGlazing = 0.15;
constexpr double kMuchGlazing = 0.35;
constexpr int kRoundFacets = 6;     // Slanted walls. A bay has fewer.
constexpr double kSmallRoom = 6;    // m². It has a narrow, high window.
constexpr double kCornerRoom = 13;  // From this size, a room has windows in a second wall,
constexpr double kGreatRoom = 40;   // and from this in all.

// A part of an outer wall that has no door or stairs.
struct Stretch {
  int space = 0;
  int edge = 0;
  Mm start = 0;
  Mm end = 0;
  Mm origin = 0;  // Where its wall starts, along the side of the building.
  Aperture window;
  int count = 0;

  Mm length() const { return end - start; }
  // Whether a window fits with its middle there, along the side of the building.
  bool Takes(Mm axis) const {
    return std::abs(2 * (axis - origin) - start - end) <= length() - window.width - 2 * kPier;
  }
};

std::vector<Stretch> OuterStretches(const Plan& plan, int room) {
  const Space& space = plan.spaces[room];
  const Mm floor = plan.elevations.at(space.storey);
  std::vector<const Space*> near;
  const Rect around = space.bounds.Grown(kView + kPier);
  for (const Space& other : plan.spaces) {
    if (!other.bounds.Overlaps(around) || other.storey > space.storey) continue;
    if (other.storey == space.storey ||
        (!other.outdoors && plan.elevations.at(other.storey) + other.height > floor)) {
      near.push_back(&other);
    }
  }
  std::vector<Stretch> stretches;
  for (const Wall& wall : space.walls) {
    std::vector<std::pair<Mm, Mm>> taken = {{wall.length, wall.length}};
    for (const Space* other : near) {
      if (!Overlaps(*other, wall.frame, {0, -kView, wall.length, -kPier / 2})) continue;
      if (other->is_box && wall.frame.tilt == 0) {
        const Rect seen = wall.frame.ToLocal(other->bounds);
        taken.emplace_back(seen.x0 - kWall, seen.x1 + kWall);
        continue;
      }
      for (const Outline& part : IntersectionOf(
               other->floor, OutlineOf(wall.frame, {0, -kView, wall.length, -kPier / 2}))) {
        const auto [first, last] =
            std::ranges::minmax(part, {}, [&](Point at) { return wall.frame.ToLocal(at).x; });
        taken.emplace_back(wall.frame.ToLocal(first).x - kWall, wall.frame.ToLocal(last).x + kWall);
      }
    }
    for (const Aperture& door : space.doors) {
      const Mm along = wall.frame.ToLocal(door.at).x;
      if (door.edge == wall.edge)
        taken.emplace_back(along - door.width / 2, along + door.width / 2);
    }
    for (const Stairs& stairs : space.stairs) {
      const Rect seen = wall.frame.ToLocal(stairs.area);
      if (stairs.base == 0 && seen.z0 < kWay / 2 && seen.z1 > 0)
        taken.emplace_back(seen.x0, seen.x1);
    }
    std::ranges::sort(taken);
    Mm start = 0;
    for (const auto& [from, to] : taken) {
      const Mm end = std::min(from, wall.length);
      if (end - start >= kNarrowWindow + 2 * kPier) {
        stretches.push_back({room, wall.edge, start, end, -wall.frame.ToLocal(Point()).x});
      }
      start = std::max(start, to);
    }
  }
  return stretches;
}

Aperture WindowFor(const Space& space, const Stretch& stretch, bool is_glass) {
  const Mm widest = stretch.length() - 2 * kPier;
  if (is_glass) {
    const Mm sill = space.glass == Kind::kShopFront ? 400 : 100;
    return {.width = widest,
            .sill = sill,
            .height = std::min(space.height - 400, 3000) - sill,
            .kind = space.glass};
  }
  if (space.glass == Kind::kPorthole)
    return {.width = kNarrowWindow, .sill = 1200, .height = kNarrowWindow, .kind = space.glass};
  const Kind kind = space.arches ? Kind::kArch : Kind::kPlain;
  if (space.area < kSmallRoom && !space.is_hall())
    return {.width = kNarrowWindow, .sill = 1300, .height = 800, .kind = kind};
  const bool is_slit = space.glazing > 0 && space.glazing < 0.07;
  const Mm width = std::min(is_slit                         ? kNarrowWindow
                            : space.glazing >= kMuchGlazing ? 1600
                                                            : kWindowWidth,
                            widest / kTile * kTile);
  const Mm sill = space.height > kTallRoom + 1000 ? 1500 : kWindowSill;
  const Mm height = std::min(std::max(OnGrid(0.62 * space.height) - 400, kWindowHeight), 3600);
  return {.width = width,
          .sill = sill,
          .height = std::min(height, space.height - sill - kTile),
          .kind = kind};
}

// A round room keeps every other facet for furniture, unless it is all glass. The front is not one.
void LeaveOutBlindFacets(const Plan& plan, const Space& space, std::vector<Stretch>& stretches) {
  const auto facets =
      std::ranges::count_if(space.walls, [](const Wall& wall) { return wall.frame.tilt != 0; });
  if (facets < kRoundFacets || !space.given.empty() || space.window_count ||
      space.glass != Kind::kPlain || space.glazing >= kMuchGlazing)
    return;
  const Wall& front = *std::ranges::min_element(space.walls, {}, [&](const Wall& wall) {
    return std::pair(wall.frame.turn != ((plan.front + 2) & 3), std::abs(wall.frame.tilt));
  });
  const auto is_blind = [&](const Stretch& stretch) {
    return (stretch.edge + front.edge) % 2 != 0 && stretch.length() < kWidePitch;
  };
  if (!std::ranges::all_of(stretches, is_blind)) std::erase_if(stretches, is_blind);
}

// Says how many windows each stretch is to have: the front first, and then the longest.
void CountWindows(const Plan& plan, const Space& space, std::vector<Stretch>& stretches) {
  const auto is_front = [&](const Stretch& stretch) {
    return space.walls[stretch.edge].frame.turn == ((plan.front + 2) & 3);
  };
  // A view from above faces the north wall, and a story has no front.
  std::ranges::stable_sort(stretches, std::greater(), [&](const Stretch& stretch) {
    const bool is_wide = stretch.length() >= kWindowWidth + 2 * kPier;
    return std::tuple(is_wide,
                      plan.is_story ? space.walls[stretch.edge].frame.turn == 0 : is_front(stretch),
                      stretch.length());
  });
  const double area = 1e-6 * static_cast<double>(SignedArea(space.floor));
  const double glazing = space.glazing > 0 ? space.glazing : kUsualGlazing;
  const Mm pitch = space.height > kTallRoom || glazing < 0.12 ? kWidePitch : kPitch;
  int left = space.window_count.value_or(INT32_MAX);
  for (size_t i = 0; i < stretches.size(); ++i) {
    Stretch& stretch = stretches[i];
    const bool is_glass = (space.glass == Kind::kShopFront || space.glass == Kind::kGlassWall) &&
                          (is_front(stretch) || i == 0) &&
                          stretch.length() > kWindowWidth + 2 * kPier;
    stretch.window = WindowFor(space, stretch, is_glass);
    const bool is_facet = space.walls[stretch.edge].frame.tilt != 0 && space.given.empty();
    const bool is_wanted = i == 0 || is_facet || space.is_hall() || space.window_count ||
                           area >= kGreatRoom || (is_front(stretch) && !plan.is_story) ||
                           (i == 1 && area >= kCornerRoom);
    const bool is_scrap = i > 0 && !is_facet && stretch.length() < kWindowWidth + 2 * kPier;
    if (!is_wanted || is_scrap) continue;
    stretch.count = is_glass ? 1 : std::max((stretch.length() + kSlab) / pitch, 1);
    if (i > 0 && area < kGreatRoom && !is_front(stretch) && !space.is_hall()) stretch.count = 1;
    if (space.window_count && !is_glass) {
      const int share = (left - 1) / static_cast<int>(stretches.size() - i) + 1;
      stretch.count = std::min(std::max(stretch.count, share),
                               stretch.length() / (stretch.window.width + 2 * kPier));
    }
    // Furniture needs wall too.
    if (space.glass == Kind::kShopFront && !is_glass) stretch.count = 0;
    stretch.count = std::min(stretch.count, left);
    left -= stretch.count;
  }
  std::erase_if(stretches, [](const Stretch& stretch) { return stretch.count <= 0; });
}

// Those in one side of the building. `axes` are where it has openings already.
void LineUp(std::vector<Stretch> stretches, std::vector<Mm> axes, Plan& plan) {
  constexpr Mm kSharingGain = 1500;  // For a place that suits another storey too.
  constexpr Mm kClashCost = 6000;    // For one that is just out of line.
  std::ranges::stable_sort(stretches, {}, &Stretch::length);
  for (const Stretch& stretch : stretches) {
    Space& space = plan.spaces[stretch.space];
    const Mm width = stretch.window.width;
    const Rect span{stretch.origin + stretch.start, 0, stretch.origin + stretch.end, 1};
    std::vector<const Stretch*> stacked;
    for (const Stretch& other : stretches) {
      if (span.Overlaps({other.origin + other.start, 0, other.origin + other.end, 1}))
        stacked.push_back(&other);
    }
    Mm first = span.x0 + kPier + width / 2;
    for (int i = 0; i < stretch.count; ++i) {
      const Mm even = span.x0 + stretch.length() * (2 * i + 1) / (2 * stretch.count);
      const Mm last = span.x1 - kPier - width / 2 - (stretch.count - 1 - i) * (width + 2 * kPier);
      std::pair best(INT32_MAX, first);
      for (Mm axis = first; axis <= last; axis += kTile / 2) {
        Mm cost = std::abs(axis - even);
        for (const Mm other : axes) {
          if (std::abs(other - axis) < kWindowWidth + kPier)
            cost += other == axis ? -kSharingGain : kClashCost;
        }
        const auto shares = std::ranges::count_if(
            stacked, [&](const Stretch* other) { return other->Takes(axis); });
        best = std::min(best, std::pair(cost - (shares > 1 ? kSharingGain : 0), axis));
      }
      if (std::ranges::count(axes, best.second) == 0) axes.push_back(best.second);
      Aperture& window = space.windows.emplace_back(stretch.window);
      window.edge = stretch.edge;
      window.at = space.walls[stretch.edge].frame.ToRoom(Point{best.second - stretch.origin, 0});
      first = best.second + width + 2 * kPier;
    }
  }
}

}  // namespace

void AddWindows(Plan& plan) {
  using Face = std::tuple<int, float, Mm>;  // Its turn, its tilt and how far out it is.
  std::map<Face, std::pair<std::vector<Stretch>, std::vector<Mm>>> faces;
  const auto face_of = [](const Wall& wall) {
    return Face(wall.frame.turn, wall.frame.tilt, wall.frame.ToLocal(Point()).z);
  };
  for (int room = 0; room < plan.space_count(); ++room) {
    const Space& space = plan.spaces[room];
    const bool wants = space.glazing > 0 || space.daylight || space.glass != Kind::kPlain ||
                       space.window_count > 0;
    if (space.outdoors || space.storey < 0 || plan.is_buried || !wants) continue;
    std::vector<Stretch> stretches = OuterStretches(plan, room);
    LeaveOutBlindFacets(plan, space, stretches);
    CountWindows(plan, space, stretches);
    for (const Stretch& stretch : stretches)
      faces[face_of(space.walls[stretch.edge])].first.push_back(stretch);
  }
  for (const Way& way : plan.ways) {
    if ((way.from != kNoSpace && way.to != kNoSpace) || way.kind == Way::Kind::kUnmade) continue;
    Wall wall{way.to_pose};
    wall.frame.at = wall.frame.ToRoom(Point{0, kWall / 2});
    faces[face_of(wall)].second.push_back(-wall.frame.ToLocal(Point()).x);
  }
  for (auto& [face, contents] : faces)
    LineUp(std::move(contents.first), std::move(contents.second), plan);
}

}  // namespace diorama::placer::floor_plan
