#include <array>
#include <climits>
#include <cmath>
#include <utility>

#include "common/random.h"
#include "common/status.h"
#include "services/placer/architecture/architect.h"
#include "services/placer/problem/openings.h"
#include "services/placer/problem/settling.h"
#include "services/placer/problem/uses.h"

namespace diorama::placer {
namespace {

constexpr double kDefaultArea = 20;  // m²
constexpr Mm kDefaultHeight = 2600;
constexpr Mm kMaxSide = 100'000;

// The share of the floor under furniture, outside which a room is too full to use, or looks bare.
constexpr double kFullest = 0.42;
constexpr double kBarest = 0.22;
constexpr double kLargeThing = 6;  // m²

// The ladder of areas, relative to the first estimate, and the cost of each step up.
constexpr std::array kRungs = {0.9, 1.0, 1.1, 1.21, 1.33, 1.47, 1.62, 1.8};
constexpr float kRungCost = 1.5F;
// Rooms of one rung differ in shape and in where their openings are. Some of those are second best.
constexpr int kShapes = 8;
constexpr int kUsualShapes = 6;  // Enough where nothing was asked for.
constexpr float kUnusualCost = 2;
// Openings that a pinned object blocks are drawn again, so many times.
constexpr int kOpeningDraws = 24;

Mm ToDecimetre(double metres) { return static_cast<Mm>(std::lround(metres * 10)) * 100; }

// Kinds bring their own windows, and a room that nobody stated needs a door.
bool SettlesOpenings(const Request& request) {
  return !request.kinds.empty() || request.room.width == 0;
}

// The least room around the pinned pieces and the caller's openings, and past the largest piece.
Size LeastSize(const Request& request, const Problem& problem) {
  Size least{1600, 2200, 1600};
  // The inside of a car is lower than any room.
  if (request.architecture.top == Architecture::Top::kHull) least.height = 1900;
  for (int i = 0; const Piece& piece : problem.pieces) {
    const Box box = Body(piece.pinned.value_or(Pose{}), piece.size).box;
    const bool stands_off = problem.Find(i++, Label::kFarFrom, kWall) != nullptr;
    const Mm side = std::min(piece.size.width, piece.size.depth) + (stands_off ? 1700 : 1200);
    least.width = std::max(least.width, piece.pinned ? box.rect.x1 : side);
    least.depth = std::max(least.depth, piece.pinned ? box.rect.z1 : side);
    least.height = std::max(least.height, box.high + (piece.pinned ? 0 : 50));
  }
  for (const auto* openings : {&request.room.doors, &request.room.windows}) {
    for (const OpeningPlan& opening : *openings) {
      Mm& side = opening.edge % 2 == 0 ? least.width : least.depth;
      side = std::max(side, opening.offset + opening.width);
      least.height = std::max(least.height, opening.sill + opening.height);
    }
  }
  return least;
}

double EstimateArea(const Shell& shell, const Problem& problem) {
  const double covered = CoveredFloor(problem);
  // Some places are meant to be mostly open floor, so a bare one shrinks only so far.
  const double at_most =
      HasCourt(problem) ? shell.area : std::max(covered / kBarest, 0.7 * shell.area);
  // A lane or a ring needs a way round it, but not floor in proportion to its own.
  double bulk = 0;
  for (const Piece& piece : problem.pieces) {
    if (piece.support == kFloor && !piece.IsRug() && !piece.given)
      bulk += std::max(static_cast<double>(piece.size.footprint()) / 1e6 - kLargeThing, 0.0);
  }
  return std::max(std::min(shell.area, at_most), (covered - bulk) / kFullest + bulk);
}

absl::Status CheckPinned(const Problem& problem, const BuiltRoom& room) {
  for (const Piece& piece : problem.pieces) {
    if (!piece.pinned) continue;
    const auto less = [](Mm side) { return std::max(side - 2 * kTouch, 2); };
    const Body core(*piece.pinned,
                    {less(piece.size.width), piece.size.height, less(piece.size.depth)});
    if (!room.Encloses(core) || core.box.low < room.LevelAt(core.pose.at) - kTouch ||
        core.box.high > room.CeilingOver(core.box.rect) + kTouch) {
      return Invalid("\"", piece.id,
                     "\" is pinned outside the room; its position is the centre of its base");
    }
  }
  return absl::OkStatus();
}

bool PinnedBlocksAnOpening(const Request& request, const Room& room) {
  return std::ranges::any_of(request.objects, [&](const Piece& piece) {
    if (!piece.pinned) return false;
    const Box box = Body(*piece.pinned, piece.size).box;
    const auto in_doorway = [&](const Opening& door) { return box.Overlaps(DoorwayOf(door)); };
    const auto in_light = [&](const Opening& window) { return box.Overlaps(DaylightOf(window)); };
    return std::ranges::any_of(room.doors(), in_doorway) ||
           std::ranges::any_of(room.windows(), in_light);
  });
}

// A plain room with its doors and windows. `wish` becomes the one that they were drawn by.
BuiltRoom Opened(const RoomPlan& plan, const Request& request, OpeningWish& wish, Random& random) {
  for (int draw = 0;; ++draw) {
    RoomPlan opened = plan;
    AddOpenings(wish, random, opened);
    SnapOpenings(request.architecture.grid, plan, opened);
    BuiltRoom room(std::move(opened));
    if (draw == kOpeningDraws || !PinnedBlocksAnOpening(request, room)) return room;
    wish.anywhere = true;
  }
}

// Builds the rungs of a RoomLadder. Each draws from a stream of its own.
class RungBuilder {
 public:
  RungBuilder(const Request& request, const Shell& shell, const Problem& problem)
      : request_(request),
        shell_(shell),
        least_(LeastSize(request, problem)),
        architect_(request, problem),
        area_(EstimateArea(shell, problem)),
        shapes_(problem.HasStated() ? kShapes : kUsualShapes),
        random_(request.seed, "room"),
        door_at_start_(random_.Chance(0.5)),
        elongation_(request.typical.elongation > 0 ? request.typical.elongation
                                                   : random_.Uniform(0.75, 1.05)) {}

  std::vector<RoomChoice> operator()(int rung, int most) const {
    const bool sized = request_.room.width > 0;
    const bool complete = sized && shell_.doors == std::ssize(request_.room.doors) &&
                          shell_.windows == std::ssize(request_.room.windows);
    const int count = std::min(complete ? 1 : sized ? 2 * kShapes : shapes_, most);
    Random random = random_;
    if (rung > 0) random = Random(random.Next(), rung);
    std::vector<RoomChoice> choices;
    choices.reserve(count);
    int least_left_out = INT_MAX;
    for (int i = 0; i < count; ++i) {
      RoomPlan plan = Sized(rung, random);
      OpeningWish wish{.windows = shell_.windows,
                       .door_at_start = door_at_start_,
                       .windows_by_door = i % 4 == 3,
                       .anywhere = i >= kShapes};
      const auto add = [&](BuiltRoom room) {
        const bool is_unusual = wish.anywhere || (wish.windows_by_door && wish.windows > 0);
        choices.push_back({std::move(room), rung,
                           kRungCost * static_cast<float>(rung) + (is_unusual ? kUnusualCost : 0)});
      };
      if (!architect_.has_work()) {
        add(complete ? BuiltRoom(std::move(plan)) : Opened(plan, request_, wish, random));
        continue;
      }
      if (!sized) architect_.Proportion(plan);
      Architect::Built built = architect_.Build(std::move(plan), shell_, wish, random);
      // A room that lacks a part has more floor, and would always win.
      if (built.left_out < least_left_out) {
        choices.clear();
        least_left_out = built.left_out;
      }
      if (built.left_out == least_left_out) add(BuiltRoom(std::move(built.plan)));
    }
    return choices;
  }

 private:
  // The caller's room, with the height and the sides that they left open.
  RoomPlan Sized(int rung, Random& random) const {
    const Grid& grid = request_.architecture.grid;
    RoomPlan plan = request_.room;
    if (plan.height == 0 && grid.pitch > 0) plan.height = std::max(grid.height, least_.height);
    if (plan.height == 0) {
      plan.height = std::max(request_.typical.height > 0 ? request_.typical.height : kDefaultHeight,
                             least_.height);
    }
    if (plan.width > 0) return plan;
    const double shape = elongation_ * random.Uniform(0.82, 1.22);
    const double floor = architect_.AreaFor(area_, shell_.area, kRungs[rung]);
    const auto side = [&](double ratio, Mm at_least) {
      const Mm wanted = ToDecimetre(std::sqrt(floor * ratio));
      return std::min(grid.pitch > 0 ? InCells(grid, wanted, at_least) : std::max(wanted, at_least),
                      kMaxSide);
    };
    plan.width = side(1 / shape, least_.width);
    plan.depth = side(shape, least_.depth);
    return plan;
  }

  const Request& request_;
  Shell shell_;
  Size least_;
  Architect architect_;
  double area_;
  int shapes_;
  Random random_;
  bool door_at_start_;
  double elongation_;
};

}  // namespace

Shell TypicalShell(const Request& request) {
  Shell shell{.area = request.typical.area > 0 ? request.typical.area : kDefaultArea,
              .doors = static_cast<int>(request.room.doors.size()),
              .windows = static_cast<int>(request.room.windows.size())};
  if (request.room.width > 0) shell.area = static_cast<double>(Room(request.room).area()) / 1e6;
  shell.plain_windows =
      static_cast<int>(std::ranges::count_if(request.room.windows, IsPlainWindow));
  // A space of a site has the openings of its plan, and may be entered by its stairs alone.
  if (SettlesOpenings(request) && request.id_prefix.empty()) CountOpenings(request, shell);
  return shell;
}

absl::StatusOr<RoomLadder> ChooseRooms(const Request& request, const Shell& shell,
                                       const Problem& problem) {
  RoomLadder ladder(request.room.width > 0 ? 1 : static_cast<int>(kRungs.size()),
                    RungBuilder(request, shell, problem));
  RETURN_IF_ERROR(CheckPinned(problem, ladder.smallest()));
  return ladder;
}

}  // namespace diorama::placer
