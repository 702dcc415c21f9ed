#include "services/placer/architecture/blueprint.h"

namespace diorama::placer {
namespace {

using enum OpeningPlan::Kind;

constexpr Mm kJamb = 150;   // The least wall beside a window, and over it.
constexpr Mm kPier = 250;   // And between it and another opening.
constexpr Mm kPillar = 80;  // Both, in a hull.
constexpr Mm kRoomyPier = 600;
constexpr Mm kSmallest = 500;
constexpr Mm kNarrowestPane = 300;  // In a hull.
constexpr Mm kLowestSill = 600;     // Under a slope.
constexpr Mm kClearOf = 350;        // No stairs, column or gallery is this near before one.
constexpr Mm kSlide = 200;
constexpr double kGlasshouse = 0.6;  // With this much glazing, all its walls are of glass.

// The sill, height and kind of the room's windows.
OpeningPlan UsualWindow(const Blueprint& room, double glazing) {
  const RoomPlan& plan = room.plan;
  const Mm wall = plan.ceiling.shape == Ceiling::Shape::kFlat ? plan.height : plan.ceiling.eaves;
  const bool is_hull = room.wanted->top == Top::kHull;
  const bool is_ribbon = is_hull && glazing >= kRibbonGlazing;
  if (room.wanted->Has(Part::kPortholes))
    return {
        0,         0,        is_ribbon ? kNarrowestPane : kSmallest, is_hull ? kWindowSill : 1200,
        kSmallest, kPorthole};
  if (is_hull) {
    const Mm height = is_ribbon && wall >= kDoorHeight ? 900 : 800;
    return {0, 0, is_ribbon ? 2000 : kWindowWidth, kWindowSill, height};
  }
  if (room.wanted->Has(Part::kArches)) {
    const Mm sill = wall > 4000 ? 1400 : kWindowSill;
    return {
        0,    0, wall > 4000 ? kWindowWidth : 900, sill, ToModule(std::max(wall * 11 / 20, 1400)),
        kArch};
  }
  return {0, 0, kWindowWidth, kWindowSill, ToModule(std::max(kWindowHeight, wall / 2 - 200))};
}

class Glazier {
 public:
  Glazier(Blueprint& room, int count, double glazing)
      : room_(room), built_(room.plan), usual_(UsualWindow(room, glazing)), count_(count) {}

  int left() const { return count_ - static_cast<int>(room_.plan.windows.size()); }

  // Those with no door: first the sides, which leaves the far wall for the room's focus.
  std::vector<const Wall*> BlankWalls(const OpeningWish& wish) const {
    std::vector<const Wall*> walls;
    for (const Wall& wall : built_.walls()) {
      if (std::ranges::count(room_.plan.doors, wall.edge, &OpeningPlan::edge) == 0)
        walls.push_back(&wall);
    }
    if (built_.doors().empty()) return walls;
    const Pose& door = built_.doors().front().body.pose;
    std::ranges::stable_sort(walls, {}, [&](const Wall* wall) {
      return std::tuple(wall->length < kWindowWidth + kRoomyPier,
                        (wall->frame.turn - door.turn) % 2 == 0,
                        (wish.windows_by_door ? 1 : -1) * SquaredGap(wall->line, door.at));
    });
    return walls;
  }

  // On both sides of the door, from the knee up.
  void AddShopFront() {
    if (built_.doors().empty()) return;
    const Opening& door = built_.doors().front();
    const Wall& wall = built_.walls()[door.wall];
    const Mm half = door.body.size.width / 2 + kPier + kTouch;
    for (const auto& [from, to] :
         {std::pair(kPier, door.along - half), {door.along + half, wall.length - kPier}}) {
      if (to - from >= kSmallest)
        Add(wall, (from + to) / 2, {0, 0, ToModule(to - from), 450, 2100, kShopFront});
    }
  }

  // Where there are several, each stands on a low wall that furniture can back onto.
  void AddGlassWalls(const std::vector<const Wall*>& walls, double glazing) {
    const bool is_glasshouse = glazing >= kGlasshouse;
    int wanted = is_glasshouse    ? static_cast<int>(walls.size())
                 : room_.is_round ? static_cast<int>(walls.size()) / 3
                                  : 1;
    // Tall things need one wall to stand against.
    if (wanted > 1 && is_glasshouse && room_.demands->wall > kHeadHeight) --wanted;
    for (const Wall* wall : walls) {
      const OpeningPlan glass{0,
                              0,
                              ToModule(wall->length - 2 * kJamb - 2 * kTouch),
                              is_glasshouse ? 750 : kStepHeight,
                              kHighestCeiling,
                              kGlassWall};
      if (wanted > 0 && Add(*wall, wall->length / 2, glass)) --wanted;
    }
  }

  // Across the far end, or round a bow. These panes are beyond the count.
  void AddWindscreen() {
    const Rect bounds = room_.bounds();
    for (const Wall& wall : built_.walls()) {
      const Rect line = room_.In(wall.line);
      if (line.width() == 0 || line.z1 > bounds.centre().z) continue;
      const Mm width = (wall.length - 2 * kPillar - 2 * kTouch) / 10 * 10;
      ++count_;
      if (!Add(wall, wall.length / 2, {0, 0, width, kWindowSill, 1100, kGlassWall})) --count_;
    }
  }

  void AddBay() {
    for (const int edge : room_.bay_walls) {
      const Wall& wall = *std::ranges::find(built_.walls(), edge, &Wall::edge);
      AddRow(wall, 0, wall.length, 1);
    }
  }

  // In pairs across the nave, one to a bay.
  void AddSides() {
    const int pairs = (left() + 1) / 2;
    for (const Wall& wall : built_.walls()) {
      const Rect line = room_.In(wall.line);
      // A blunt bow makes the nave narrower than its hull.
      if (line.width() == 0 && is_hull_ && room_.wanted->shape == Shape::kBow) {
        AddRow(wall, 0, wall.length, pairs);
        continue;
      }
      if (line.width() != 0 || (line.x0 != room_.nave.x0 && line.x0 != room_.nave.x1)) continue;
      const Rect span = wall.frame.ToLocal(room_.Out(room_.bays()));
      AddRow(wall, span.x0, span.x1, pairs);
    }
  }

  void AddAround() {
    const int sides = static_cast<int>(built_.walls().size());
    const auto is_end = [&](const Wall& wall) {
      return wall.frame.turn == ((room_.turn + 2) & 3) && wall.frame.tilt == 0;
    };
    const auto entrance =
        static_cast<int>(std::ranges::find_if(built_.walls(), is_end) - built_.walls().begin());
    const int count = std::min(left(), sides - 1);
    for (int i = 1; i <= count; ++i) {
      int step = (2 * i * sides + count + 1) / (2 * (count + 1));
      // The far wall is for the focus.
      if (2 * step == sides && room_.demands->shown + room_.demands->hung > 0) step += sides / 4;
      const Wall& wall = built_.walls()[(entrance + step) % sides];
      AddRow(wall, 0, wall.length, 1);
    }
  }

  void AddAlong(const std::vector<const Wall*>& walls) {
    const int all = left();
    for (const Wall* wall : walls) {
      const int fit = std::max((wall->length - kRoomyPier) / (usual_.width + kRoomyPier), 1);
      const bool is_shared = left() > fit && left() == all;
      const int count = std::min(fit, is_shared ? (left() + 1) / 2 : left());
      // Under a gable, two may not fit where one does.
      if (AddRow(*wall, 0, wall->length, count) == 0) AddRow(*wall, 0, wall->length, 1);
    }
  }

  // Wherever there is wall left, and narrower if they must be.
  void AddRest() {
    for (OpeningPlan window = usual_; left() > 0 && window.width >= kSmallest;
         window.width -= 350) {
      for (const Wall& wall : built_.walls()) {
        for (Mm off = 0; off < wall.length / 2 && left() > 0; off += kSlide) {
          Add(wall, wall.length / 2 - off, window);
          Add(wall, wall.length / 2 + off, window);
        }
      }
    }
  }

 private:
  int AddRow(const Wall& wall, Mm from, Mm to, int count) {
    int added = 0;
    for (int i = 0; i < count; ++i) {
      OpeningPlan window = usual_;
      window.width = std::min(window.width, ToModule((to - from) / count - 2 * pier_));
      added += static_cast<int>(Add(wall, from + (to - from) * (2 * i + 1) / (2 * count), window));
    }
    return added;
  }

  // It rises with the floor, and is cut down to fit under the ceiling.
  bool Add(const Wall& wall, Mm along, OpeningPlan window) {
    const Mm half = window.width / 2;
    if (left() <= 0 || window.width < (is_hull_ ? kNarrowestPane : kSmallest) ||
        along - half < jamb_ || along + half > wall.length - jamb_) {
      return false;
    }
    window.edge = wall.edge;
    window.offset = (wall.FromLowEnd(along) - half) / 10 * 10;
    const Rect before = wall.frame.ToRoom(Rect{along - half, 0, along + half, kClearOf});
    const auto level_at = [&](Mm x) {
      return built_.LevelAt(wall.frame.ToRoom(Point{x, kStepHeight}));
    };
    const Mm level = std::max({0, level_at(along - half), level_at(along + half)});
    const Mm top =
        built_.TopOver(wall.frame.ToRoom(Rect{along - half, 0, along + half, 2})) - kJamb;
    const Mm least = std::min(window.height, 800);
    window.sill =
        std::min(level + window.sill, std::max(top - least, level + kLowestSill) / 10 * 10);
    window.height = std::min(window.height, (top - window.sill) / 50 * 50);
    const auto crowds = [&](const OpeningPlan& other) { return window.IsWithin(pier_, other); };
    const auto hides = [&](const Box& box) {
      return box.Overlaps({before, window.sill, window.sill + window.height});
    };
    if (window.height < least || std::ranges::any_of(room_.plan.doors, crowds) ||
        std::ranges::any_of(room_.plan.windows, crowds) ||
        std::ranges::any_of(room_.demands->pinned, hides) ||
        (window.kind != kGlassWall && std::ranges::any_of(built_.solids(), hides))) {
      return false;
    }
    room_.plan.windows.push_back(std::move(window));
    return true;
  }

  Blueprint& room_;
  BuiltRoom built_;
  OpeningPlan usual_;
  int count_;
  bool is_hull_ = room_.wanted->top == Top::kHull;
  Mm pier_ = is_hull_ ? kPillar : kPier;
  Mm jamb_ = is_hull_ ? kPillar : kJamb;
};

}  // namespace

void AddWindows(Blueprint& room, const OpeningWish& wish, double glazing) {
  const Architecture& wanted = *room.wanted;
  const bool has_windscreen = wanted.top == Top::kHull && wanted.Has(Part::kGlassWall);
  const bool is_glazed =
      !has_windscreen && (wanted.Has(Part::kShopFront) || wanted.Has(Part::kGlassWall));
  Glazier glazier(room,
                  is_glazed && !wanted.windows ? static_cast<int>(room.plan.Corners().size()) + 2
                                               : wish.windows,
                  glazing);
  const std::vector<const Wall*> walls = glazier.BlankWalls(wish);
  if (has_windscreen && !wanted.windows) glazier.AddWindscreen();
  if (is_glazed && wanted.Has(Part::kShopFront)) glazier.AddShopFront();
  if (is_glazed && wanted.Has(Part::kGlassWall)) glazier.AddGlassWalls(walls, glazing);
  if (is_glazed && !wanted.windows) return;

  glazier.AddBay();
  const Ceiling& ceiling = room.plan.ceiling;
  const bool has_knee_walls = ceiling.shape != Ceiling::Shape::kFlat && ceiling.eaves < kDoorHeight;
  const bool is_lined = (IsAxial(wanted) || wanted.Has(Part::kTiers)) && !has_knee_walls;
  if (room.is_round) {
    glazier.AddAround();
  } else if (is_lined) {
    glazier.AddSides();
  } else {
    glazier.AddAlong(walls);
  }
  // A stray window spoils a row, so it is added only where the number matters.
  if (wanted.windows || room.demands->drapes || room.plan.windows.empty()) glazier.AddRest();
}

}  // namespace diorama::placer
