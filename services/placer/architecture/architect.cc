#include "services/placer/architecture/architect.h"

#include "common/space/cover.h"
#include "common/space/stairs.h"
#include "services/placer/space/walk_grid.h"

namespace diorama::placer {
namespace {

constexpr Mm kMaxSide = 100'000;
constexpr Mm kLowRoom = 3000;
constexpr double kMostGrowth = 1.15;
constexpr double kHullElongation = 3;
constexpr Mm kNarrowestHull = 2600;
constexpr Mm kNarrowestCar = 2100;
constexpr double kHullWindow = 0.8;       // Metres of wall that one counts for.
constexpr double kHullWindowPitch = 1.7;  // Metres.
constexpr Mm kWay = 700;                  // The parts leave this much between doors and stairs.

bool IsRound(Shape shape) { return shape == Shape::kRound || shape == Shape::kOctagon; }

// The share of its bounds that an outline of that shape takes, about.
double FillOf(Shape shape) {
  constexpr std::array kFills = {1.0, 0.86, 0.92, 0.9, 0.8, 0.83, 0.87, 0.93};
  return kFills[static_cast<int>(shape)];
}

bool IsGarret(const Request& request) {
  const Mm height = request.room.height > 0 ? request.room.height : request.typical.height;
  const Architecture& wanted = request.architecture;
  return wanted.Has(Part::kStairsDown) || (wanted.top == Top::kSloped && height < kLowRoom);
}

Mm NarrowestHull(const Request& request) {
  const Mm height = request.room.height > 0 ? request.room.height : request.typical.height;
  return height < kLowestVault ? kNarrowestCar : kNarrowestHull;
}

// What is left to build, once the caller has had their say.
Architecture LeftToBuild(const Request& request) {
  const RoomPlan& room = request.room;
  Architecture wanted = request.architecture;
  const auto drop = [&](Part first, Part last) {
    std::erase_if(wanted.parts, [&](Part part) { return first <= part && part <= last; });
  };
  const bool in_site = !request.id_prefix.empty();
  const bool has_pinned = std::ranges::any_of(
      request.objects, [](const Piece& piece) { return piece.pinned.has_value(); });
  if (in_site || has_pinned || !room.outline.empty() || !room.doors.empty() ||
      !room.windows.empty() || !room.features.empty() || !room.stairs.empty() ||
      !room.keep_clear.empty() ||
      (room.width > 0 && (!IsRound(wanted.shape) || std::min(room.width, room.depth) < 4000))) {
    wanted.shape = Shape::kRectangle;
  }
  if (!room.ceiling.is_plain() || !room.features.empty()) {
    wanted.top = Top::kFlat;
    drop(Part::kBeams, Part::kStairsDown);
  }
  if (in_site || !room.stairs.empty()) drop(Part::kStairsUp, Part::kStairsDown);
  if (wanted.Has(Part::kStage)) drop(Part::kDais, Part::kDais);
  if (wanted.Has(Part::kPool)) drop(Part::kPit, Part::kPit);
  return wanted;
}

bool IsWalkable(const RoomPlan& plan) {
  const BuiltRoom room(plan);
  WalkGrid grid;
  grid.Reset(room, room.ground(), {}, std::max(kWay, plan.way_width));
  return grid.is_whole();
}

// Takes the part back if it cuts off a door or stairs that could be reached before.
template <typename Add>
bool TryPart(Blueprint& room, Add add) {
  const Blueprint before = room;
  if (add(room) && (room.plan.doors.size() + room.plan.stairs.size() < 2 || IsWalkable(room.plan) ||
                    !IsWalkable(before.plan))) {
    return true;
  }
  room = before;
  return false;
}

// Returns how many did not fit.
int AddLevels(Blueprint& room) {
  constexpr std::array<std::pair<Part, bool (*)(Blueprint&)>, 6> kLevels = {{
      {Part::kStage, AddStage},
      {Part::kDais, AddDais},
      {Part::kTiers, AddTiers},
      {Part::kGallery, AddGallery},
      {Part::kPool, AddPool},
      {Part::kPit, AddPit},
  }};
  int left_out = 0;
  for (const auto& [part, add] : kLevels) {
    left_out += static_cast<int>(room.wanted->Has(part) && !TryPart(room, add));
  }
  return left_out;
}

// With its doors given, it is tried each way round. It is best long, with the door at its back.
int Orient(Blueprint& room) {
  const Room built(room.plan);
  const Rect nave = LargestWithout(built.bounds(), built.voids());
  room.is_round =
      (IsRound(room.wanted->shape) && !room.plan.outline.empty()) ||
      (built.walls().size() >= 8 && 10 * nave.area() < 7 * built.bounds().area() &&
       4 * built.area() > 3 * built.bounds().area() &&
       std::ranges::any_of(built.walls(), [](const Wall& w) { return w.frame.tilt != 0; }));
  const auto turned = [&](int turn) {
    Blueprint trial = room;
    trial.turn = turn;
    trial.nave = trial.In(nave);
    return trial;
  };
  if (built.doors().empty()) {
    const bool is_wide =
        4 * nave.width() > 5 * nave.depth() && room.wanted->shape == Shape::kRectangle;
    room = turned(is_wide && (IsAxial(*room.wanted) || room.wanted->top == Top::kSloped) ? 1 : 0);
    return AddLevels(room);
  }
  std::optional<Blueprint> best;
  std::pair<int, int> best_rank;
  const int facing = built.doors().front().body.pose.turn + 2;
  for (const int way : {0, 1, 3, 2}) {
    Blueprint trial = turned((facing + way) & 3);
    const bool is_wide = 2 * trial.nave.width() > 3 * trial.nave.depth();
    const Rect far_end{trial.nave.x0, trial.nave.z0, trial.nave.x1, trial.nave.z0 + kDoorSwing};
    const int flaws = (is_wide ? 3 : 0) + (OverlapsAny(trial.Out(far_end), TakenIn(trial)) ? 2 : 0);
    const std::pair rank(AddLevels(trial), flaws);
    if (best && rank >= best_rank) continue;
    best = std::move(trial);
    best_rank = rank;
  }
  room = std::move(*best);
  return best_rank.first;
}

}  // namespace

bool IsAxial(const Architecture& wanted) {
  const auto is_on_axis = [](Part part) {
    return part == Part::kColumns || (part >= Part::kStage && part <= Part::kPit);
  };
  return wanted.shape >= Shape::kRound || wanted.top >= Top::kGabled ||
         std::ranges::any_of(wanted.parts, is_on_axis);
}

void CountOpenings(const Request& request, Shell& shell) {
  const Architecture wanted = LeftToBuild(request);
  if (shell.doors == 0)
    shell.doors = wanted.doors.value_or(1 + static_cast<int>(wanted.leads_to.size()));
  if (shell.windows > 0) return;
  const Typical& typical = request.typical;
  int windows = CountWindows(shell.area, typical.glazing);
  const bool has_portholes = wanted.Has(Part::kPortholes);
  const bool is_glazed = wanted.Has(Part::kGlassWall) || wanted.Has(Part::kShopFront);

  if (wanted.top == Top::kHull && (windows > 0 || has_portholes)) {
    const double length =
        request.room.width > 0
            ? ToMetres(std::max(request.room.width, request.room.depth))
            : std::min(std::sqrt(shell.area * std::max(typical.elongation, kHullElongation)),
                       shell.area / ToMetres(NarrowestHull(request)));
    // A cabin with little glazing keeps wall between them for its bunks and cupboards.
    const double pitch = std::clamp(kHullWindow / std::max(typical.glazing, 0.01), kHullWindowPitch,
                                    2 * kHullWindowPitch);
    const bool is_airliner = has_portholes && typical.glazing >= kRibbonGlazing;
    windows = 2 * std::max(static_cast<int>(length / pitch * (is_airliner ? 2 : 1)), 1);
  } else if (has_portholes || is_glazed) {
    windows = std::max(windows, 2);
  } else if (windows > 0 && wanted.top == Top::kGabled && IsGarret(request)) {
    windows = 1;
  } else if (windows > 0 && wanted.shape == Shape::kBay) {
    windows = std::max(windows, 3);
  } else if (windows > 0 && IsAxial(wanted) && !IsRound(wanted.shape)) {
    windows += windows % 2 + (wanted.shape == Shape::kApse ? 2 : 0);
  }
  shell.windows = wanted.windows.value_or(windows);
  shell.plain_windows = has_portholes || is_glazed ? 0 : shell.windows;
}

Architect::Architect(const Request& request, const Problem& problem)
    : request_(request), wanted_(LeftToBuild(request)) {
  has_work_ = wanted_.shape != Shape::kRectangle || wanted_.top != Top::kFlat ||
              !wanted_.parts.empty() || !wanted_.leads_to.empty() || wanted_.doors ||
              wanted_.windows || (request.room.width > 0 && !BuiltRoom(request.room).is_plain());
  if (has_work_) demands_ = DemandsOf(problem);
}

double Architect::AreaFor(double plain, double typical, double growth) const {
  // These are short of wall, not of floor, and more floor would only be bare.
  const bool lacks_wall =
      IsRound(wanted_.shape) || (IsGarret(request_) && wanted_.top == Top::kGabled);
  if (lacks_wall && !demands_.grows) growth = std::min(growth, kMostGrowth);
  double area = plain;
  if (wanted_.Has(Part::kPool) || wanted_.Has(Part::kPit)) area = std::max(1.25 * area, typical);
  if (wanted_.Has(Part::kPit)) area = std::max(area, std::pow(std::sqrt(demands_.pit) + 2.8, 2));
  // With their aisles, and the floor before them.
  if (wanted_.Has(Part::kTiers)) {
    area = std::max(area, demands_.seating * (wanted_.Has(Part::kStage) ? 1.9 : 1.6));
  }
  for (const Part part : {Part::kStairsUp, Part::kStairsDown}) area += wanted_.Has(part) ? 4.5 : 0;
  return area * growth;
}

void Architect::Proportion(RoomPlan& plan) const {
  const auto extra = [&](Part part, Mm length) { return wanted_.Has(part) ? length : 0; };
  const bool has_stairs = wanted_.Has(Part::kStairsUp) || wanted_.Has(Part::kStairsDown);
  // A tall room's stairs are long, even when they turn.
  const Mm rise = std::max(extra(Part::kStairsUp, plan.height + 700), 3000);
  const auto with_landing = [&](Stairs::Shape shape) {
    return has_stairs ? ToModule(LeastExtent(shape, rise, 900).z + kStairsApproach + 200) : 0;
  };
  const Mm platform = std::max(extra(Part::kStage, 3000), extra(Part::kDais, 2000));
  Mm width =
      std::max({wanted_.shape == Shape::kRectangle || wanted_.shape == Shape::kBow ? 0 : 4200,
                has_stairs ? 3800 : 0, wanted_.top == Top::kHull ? NarrowestHull(request_) : 0,
                platform > 0 ? 4200 : 0, extra(Part::kTiers, 5000), extra(Part::kGallery, 5500),
                extra(Part::kColumns, std::max(4000, ToModule(demands_.nave + 3500))),
                extra(Part::kPool, 4400), extra(Part::kPit, 5000)});
  Mm depth =
      platform + std::max({width, has_stairs ? 5200 : 0, with_landing(Stairs::Shape::kTurning),
                           extra(Part::kTiers, 3000 + 3 * demands_.row),
                           extra(Part::kGallery, 7400) + extra(Part::kTiers, 3000),
                           extra(Part::kPool, 5000), extra(Part::kPit, 5600)});
  double area = 1.0 * plan.width * plan.depth / FillOf(wanted_.shape);
  // A car is full, and no larger for it.
  if (wanted_.top == Top::kHull && NarrowestHull(request_) == kNarrowestCar &&
      request_.typical.area > 0) {
    area = std::min(area, request_.typical.area * 1e6);
  }
  double elongation = 1.0 * plan.depth / plan.width;
  if (IsAxial(wanted_)) elongation = std::max(elongation, 1.15);
  if (wanted_.shape == Shape::kApse) elongation = std::max(elongation, 1.6);
  // A small one is shorter, as it can be no narrower.
  if (wanted_.top == Top::kHull) {
    // A carriage keeps its gauge, and grows only in length.
    const Typical& typical = request_.typical;
    if (typical.elongation >= kHullElongation)
      elongation = area / (typical.area * 1e6 / typical.elongation);
    elongation = std::min(std::max(elongation, kHullElongation), area / width / width);
  }
  if (IsRound(wanted_.shape)) {
    elongation = 1;
    // Its floors lie in the square within it.
    const bool has_levels = std::ranges::any_of(wanted_.parts, [](Part part) {
      return part >= Part::kTiers && part <= Part::kPit && part != Part::kDais;
    });
    width = depth = has_levels ? depth * 7 / 5
                               : std::max({width, platform > 0 ? 5400 : 0,
                                           with_landing(Stairs::Shape::kSpiral) * 7 / 5});
  } else if (wanted_.shape != Shape::kRectangle) {
    depth += wanted_.shape == Shape::kApse ? width / 2 : 800;
  }
  // The caller's openings and pinned things may need all of the sides that were drawn.
  if (!demands_.pinned.empty() || !plan.doors.empty() || !plan.windows.empty()) {
    width = std::max(width, plan.width);
    depth = std::max(depth, plan.depth);
  }
  plan.width = std::clamp(ToModule(static_cast<Mm>(std::sqrt(area / elongation))),
                          std::max(width, 1600), kMaxSide);
  plan.depth = std::clamp(ToModule(static_cast<Mm>(std::sqrt(area * elongation))), ToModule(depth),
                          kMaxSide);
  if (IsRound(wanted_.shape)) plan.width = plan.depth;
}

Architect::Built Architect::Build(RoomPlan plan, const Shell& shell, const OpeningWish& wish,
                                  Random& random) const {
  Blueprint room{.wanted = &wanted_,
                 .demands = &demands_,
                 .random = Random(request_.seed, "architecture"),
                 .plan = std::move(plan),
                 .may_rise = request_.room.height == 0 && request_.id_prefix.empty(),
                 .is_garret = IsGarret(request_)};
  DrawOutline(room);
  int left_out = Orient(room);
  if (room.plan.doors.empty()) AddDoors(room, shell.doors, wish, random);
  const bool needs_windows = room.plan.windows.empty() && shell.windows > 0;
  if (room.plan.ceiling.is_plain()) AddCeiling(room, needs_windows);
  left_out += static_cast<int>(wanted_.Has(Part::kStairsUp) && !TryPart(room, AddStairsUp));
  left_out += static_cast<int>(wanted_.Has(Part::kStairsDown) && !TryPart(room, AddStairsDown));
  const int side_windows =
      needs_windows ? shell.windows - static_cast<int>(room.bay_walls.size()) : 0;
  const auto add_columns = [&](Blueprint& it) { return AddColumns(it, side_windows); };
  left_out += static_cast<int>(wanted_.Has(Part::kColumns) && !TryPart(room, add_columns));
  if (needs_windows) AddWindows(room, wish, request_.typical.glazing);

  left_out += shell.doors - static_cast<int>(room.plan.doors.size());
  if (wanted_.windows) left_out += shell.windows - static_cast<int>(room.plan.windows.size());
  return {std::move(room.plan), left_out};
}

}  // namespace diorama::placer
