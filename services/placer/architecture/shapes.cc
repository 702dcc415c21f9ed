// The outline of a room and the section of its ceiling.
#include <numbers>

#include "services/placer/architecture/blueprint.h"

namespace diorama::placer {
namespace {

constexpr Mm kBayDepth = 800;
constexpr Mm kWholeApse = 6500;  // A narrower room ends in an apse of its whole width.
constexpr Mm kLeastChamfer = 500;
constexpr Mm kOverOpening = 100;
constexpr Mm kOverFloor = 2300;    // The least ceiling over a raised floor.
constexpr Mm kLeastRise = 250;     // From the eaves to the top. Less is not worth a shape.
constexpr Mm kSideWindows = 2500;  // The eaves under which a window of the usual height fits.
constexpr Mm kHighestAttic = 4200;
constexpr Mm kUnderEaves = 700;  // From a knee wall to where one stands upright.

Mm Share(Mm length, double share) { return static_cast<Mm>(std::lround(length * share / 10)) * 10; }

// Facets are long enough for a door or a cupboard, and four of them are square to the axes.
Outline Polygon(Mm width, Mm depth, int sides) {
  Outline outline;
  const double reach = 0.5 / std::cos(std::numbers::pi / sides);
  for (int i = 0; i < sides; ++i) {
    const double angle = (2 * i - 1) * std::numbers::pi / sides;
    const auto along = [&](Mm length, double share) {
      const Mm inset = Share(length, 0.5 - std::abs(share) * reach);
      return share < 0 ? inset : length - inset;
    };
    outline.push_back({along(width, std::sin(angle)), along(depth, -std::cos(angle))});
  }
  return outline;
}

// A rectangle with its far corners cut off, or all four, for a far wall that must be long.
Outline Chamfered(Mm w, Mm d, Mm far_wall, bool all) {
  const Mm cut = ToModule(std::min(w - far_wall, d / 2) / 2);
  if (cut < kLeastChamfer) return {};
  Outline outline = {{0, cut}, {cut, 0}, {w - cut, 0}, {w, cut}};
  const Outline near =
      all ? Outline{{w, d - cut}, {w - cut, d}, {cut, d}, {0, d - cut}} : Outline{{w, d}, {0, d}};
  outline.insert(outline.end(), near.begin(), near.end());
  return outline;
}

void DrawApse(Blueprint& room) {
  const Mm w = room.plan.width;
  const Mm d = room.plan.depth;
  const Mm drawn = w <= kWholeApse ? 0 : Share(w, room.random.Uniform(0.15, 0.22));
  // Its middle wall is long enough for what stands against it. Of three, that is half its span.
  const Mm middle = std::max(room.demands->shown, room.demands->hung) + 2 * kOverOpening;
  const Mm side = w - 2 * drawn >= 2 * middle ? drawn : 0;
  const Mm span = w - 2 * side;
  const int facets = span > 6000 && span > 9 * middle / 2 ? 7 : span > 13 * middle / 4 ? 5 : 3;
  const double step = std::numbers::pi / facets;
  const Mm spring = Share(span, 0.5 * std::cos(step / 2));
  Outline& outline = room.plan.outline;
  if (side > 0) outline.push_back({0, spring});
  const int centre = static_cast<int>(outline.size()) + facets / 2;
  room.bay_walls = {centre - 1, centre + 1};
  for (int i = 0; i <= facets; ++i) {
    const double angle = std::min(i, facets - i) * step;
    const Mm inset = side + Share(span, (1 - std::cos(angle)) / 2);
    outline.push_back({2 * i < facets ? inset : w - inset,
                       std::max(spring - Share(span, std::sin(angle) / 2), 0)});
  }
  if (side > 0) outline.push_back({w, spring});
  outline.insert(outline.end(), {{w, d}, {0, d}});
}

// In the middle of the far wall, or of a side.
void DrawRecess(Blueprint& room, bool is_bay) {
  const bool at_side =
      room.random.Chance(is_bay ? 0.7 : 0.4) || room.demands->shown + room.demands->hung > 0;
  const Mm w = at_side ? room.plan.depth : room.plan.width;
  const Mm d = at_side ? room.plan.width : room.plan.depth;
  const Mm out = is_bay ? kBayDepth : ToModule(std::clamp(d / 5, 900, 2000));
  const Mm splay = is_bay ? out : 0;
  const Mm mouth = std::min(Share(w, room.random.Uniform(0.5, 0.7)), is_bay ? 3600 : 5000);
  const Mm from = ToModule((w - std::max(mouth, 2 * splay + 1000)) / 2);
  Outline& outline = room.plan.outline;
  outline = {
      {0, out}, {from, out}, {from + splay, 0}, {w - from - splay, 0}, {w - from, out}, {w, out},
      {w, d},   {0, d}};
  if (is_bay) room.bay_walls = {2, 1, 3};
  if (!at_side) return;
  for (Point& corner : outline) std::swap(corner.x, corner.z);
}

void DrawShape(Blueprint& room) {
  const Mm w = room.plan.width;
  const Mm d = room.plan.depth;
  Outline& outline = room.plan.outline;
  switch (room.wanted->shape) {
    case Shape::kRectangle:
      return;
    case Shape::kEll: {
      const Mm x = ToModule(Share(w, room.random.Uniform(0.33, 0.45)));
      const Mm z = ToModule(Share(d, room.random.Uniform(0.3, 0.45)));
      outline = {{x, 0}, {w, 0}, {w, d}, {0, d}, {0, z}, {x, z}};
      break;
    }
    case Shape::kAlcove:
    case Shape::kBay:
      DrawRecess(room, room.wanted->shape == Shape::kBay);
      break;
    case Shape::kRound: {
      const Mm across = std::min(w, d);
      outline = Polygon(w, d,
                        across < 8500     ? 12
                        : across < 12'000 ? 16
                        : across < 16'000 ? 20
                                          : 24);
      return;
    }
    case Shape::kOctagon:
      outline = Polygon(w, d, 8);
      return;
    case Shape::kApse:
      return DrawApse(room);
    case Shape::kBow: {
      // A hull's is blunt, for the controls that stand across it.
      const double sharpness = room.wanted->top == Top::kHull ? 0.62 : 1;
      const Mm taper = std::min(Share(w, room.random.Uniform(0.6, 0.9)), d / 3);
      const Mm nose = Share(w, 0.29 * sharpness);
      const Mm cheek = Share(w, 0.09 * sharpness);
      outline = {{0, taper},
                 {cheek, taper / 2},
                 {nose, 0},
                 {w - nose, 0},
                 {w - cheek, taper / 2},
                 {w, taper},
                 {w, d},
                 {0, d}};
      return;
    }
  }
  if (room.random.Chance(0.5)) {
    for (Point& corner : outline) corner.x = w - corner.x;
  }
}

// Whether the ceiling is over the doors, the windows, what is pinned, and a walker on every floor
// that is raised or that stairs end on.
bool ClearsAll(const Blueprint& room) {
  const BuiltRoom built(room.plan);
  const auto is_under = [&](const Opening& opening) {
    return built.TopOver(opening.body.Ahead(kOverOpening)) >= opening.body.box.high + kOverOpening;
  };
  const auto is_below = [&](const Box& box) { return built.TopOver(box.rect) >= box.high; };
  const auto is_upright = [&](const Rect& landing) { return is_below({landing, 0, kDoorHeight}); };
  return std::ranges::all_of(built.doors(), is_under) &&
         std::ranges::all_of(built.windows(), is_under) &&
         std::ranges::all_of(built.ground().landings, is_upright) &&
         std::ranges::all_of(room.demands->pinned, is_below);
}

// Returns the height that suits the shape, and sets the eaves for a room of that height.
Mm Pitch(Blueprint& room, Mm span) {
  const Top top = room.wanted->top;
  Mm height = room.plan.height;
  Mm& eaves = room.plan.ceiling.eaves;
  const auto at_least = [&](Mm wanted) {
    return room.may_rise ? std::max(height, ToModule(wanted)) : height;
  };
  if (top == Top::kHull) {
    height = at_least(room.plan.ceiling.beams > 0 ? 2900 : 2500);
    eaves = height - std::clamp(span / 8, 400, 1500);
  } else if (top == Top::kVaulted || top == Top::kDomed) {
    const Mm spring = height < 3500 && top == Top::kVaulted ? 2000 : 2700;
    height = at_least(spring + std::min(span / 4, 2500));
    eaves = std::max(spring, height - Share(span, room.random.Uniform(0.3, 0.45)));
  } else if (room.is_garret) {
    // What stands under it is within reach of one who stands upright.
    const Mm run = top == Top::kGabled ? span / 2 : span;
    eaves = 100 * room.random.Between(11, 14);
    height = at_least(std::min(eaves + span * 9 / 20, kHighestAttic));
    const Mm upright = kHeadroom + (room.plan.ceiling.beams > 0 ? kBeamDepth : 0);
    eaves = std::max(eaves,
                     upright - (height - upright) * kUnderEaves / std::max(run - kUnderEaves, 1)) /
            10 * 10;
  } else {
    const Mm rise = Share(span, room.random.Uniform(0.22, 0.32));
    eaves = std::max(2400, height - rise);
    height = at_least(eaves + std::min(rise, 2500));
  }
  return height;
}

}  // namespace

void DrawOutline(Blueprint& room) {
  DrawShape(room);
  RoomPlan& plan = room.plan;
  const Mm needed = room.demands->hung + 2 * kOverOpening;
  if (room.wanted->shape < Shape::kRound || room.demands->hung == 0) return;
  const Room drawn(plan);
  const auto takes_focus = [&](const Wall& wall) {
    return wall.line.z1 == 0 && wall.length >= needed;
  };
  if (std::ranges::any_of(drawn.walls(), takes_focus)) return;
  plan.outline = Chamfered(plan.width, plan.depth, needed, room.wanted->shape <= Shape::kOctagon);
  room.bay_walls.clear();
}

void AddCeiling(Blueprint& room, bool needs_side_windows) {
  RoomPlan& plan = room.plan;
  const Top top = room.wanted->top;
  const auto passes_through = [&](const Stairs& stairs) { return stairs.top() >= plan.height; };
  if (!room.may_rise && std::ranges::any_of(plan.stairs, passes_through)) return;
  if (top == Top::kHull && plan.height < kLowestVault) return;
  const bool has_beams = room.wanted->Has(Part::kBeams);
  const Mm beam = has_beams ? kBeamDepth : 0;
  const Mm over_floors =
      room.highest_floor > kHighestStep ? room.highest_floor + kOverFloor + beam : 0;
  if (room.may_rise)
    plan.height = std::max(plan.height + (top == Top::kFlat ? beam : 0), over_floors);

  // It spans the shorter way, and a lone slope falls away from the door.
  const Rect bounds = room.bounds();
  const bool across = 5 * bounds.depth() >= 4 * bounds.width();
  const Mm span = across ? bounds.width() : bounds.depth();
  Ceiling& ceiling = plan.ceiling;
  ceiling.turn = (room.turn + (across ? 1 : 0)) & 3;
  if (!plan.doors.empty()) {
    const Point door = Room(plan).doors().front().body.pose.at;
    if (Turned(door - Point{plan.width / 2, plan.depth / 2}, -ceiling.turn).z > 0)
      ceiling.turn ^= 2;
  }
  if (has_beams) {
    const bool are_ribs = top == Top::kVaulted || top == Top::kDomed;
    ceiling.beams = ToModule(std::clamp(span / 4, 900, 3000) * (are_ribs ? 3 : 2) / 2) +
                    100 * room.random.Below(3);
  }
  if (top != Top::kFlat) {
    ceiling.shape = top == Top::kHull ? Ceiling::Shape::kVaulted : static_cast<Ceiling::Shape>(top);
    plan.height = Pitch(room, span);
    const Mm rise = plan.height - ceiling.eaves;
    const bool has_knee_walls = room.is_garret && top < Top::kVaulted;
    const Mm over_windows =
        needs_side_windows && !has_knee_walls && top != Top::kHull ? kSideWindows + beam : 0;
    const Mm over_things = has_knee_walls ? 0
                                          : std::min(room.demands->wall + beam + kOverOpening,
                                                     plan.height - kLeastRise);
    ceiling.eaves = std::max({ceiling.eaves, over_floors, over_windows, over_things});
    for (; ceiling.eaves < kHighestCeiling; ceiling.eaves += 100) {
      if (room.may_rise)
        plan.height = std::max(plan.height, ToModule(ceiling.eaves + rise * 2 / 3 + 99));
      if (plan.height - ceiling.eaves < kLeastRise || plan.height > kHighestCeiling) break;
      if (ClearsAll(room)) return;
    }
    plan.height = std::min(plan.height, kHighestCeiling);
    ceiling = {.turn = ceiling.turn, .beams = ceiling.beams};
  }
  plan.height = std::min(plan.height, kHighestCeiling);
  if (plan.height < std::max(kOverFloor + beam, over_floors) || !ClearsAll(room)) ceiling = {};
}

}  // namespace diorama::placer
