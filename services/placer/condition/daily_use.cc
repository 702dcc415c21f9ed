#include <numbers>

#include "services/placer/condition/passes.h"

namespace diorama::placer {
namespace {

constexpr Mm kAtTable = 450;  // The widest gap between a seat and its table.
constexpr Mm kLowestTable = 400;
constexpr Mm kTuckStep = 40;
constexpr Mm kMostSidestep = 220;  // To get between a table's legs.
constexpr Mm kLegRoom = 12;
constexpr Mm kLongestTable = 2600;  // That is ever pushed.
constexpr Mm kSmallFurniture = 650;
constexpr Mm kLargeOrnament = 620;  // A television stays square.
constexpr int kAudience = 5;        // So many seats that face one thing stand in rows.
constexpr int kTries = 4;

bool StandsFree(const Shifter& things, int index) {
  const Piece& piece = things.piece(index);
  return things[index].support == kFloor && !piece.IsRug() && !piece.traits.joins &&
         !piece.traits.staffed && things.lie(index).is_upright() && things.IsMovable(index);
}

// A seat by one side of a table. Its frame has the table toward +z.
class Seating {
 public:
  Seating(Shifter& things, int seat, int table)
      : things_(things), seat_(seat), from_(things[seat].body.pose) {
    const Body& top = things[table].body;
    const Point at = top.pose.ToLocal(from_.at);
    const bool is_at_end =
        std::abs(at.x) - top.size.width / 2 > std::abs(at.z) - top.size.depth / 2;
    const int inward = is_at_end ? (at.x > 0 ? 3 : 1) : (at.z > 0 ? 2 : 0);
    frame_ = {from_.at, from_.y, (top.pose.turn + inward) & 3, top.pose.tilt};
    const Rect own = SeenFrom(frame_, things[seat].body);
    const Mm edge = SeenFrom(frame_, top).z0;
    gap_ = edge - own.z1;
    depth_ = own.depth();
    for (const Profile::Hollow& hollow : things.profile(table).hollows) {
      const Rect free = Turned(hollow.rect.Moved(at * -1), -inward);
      const Rect centres = free.Grown(-own.width() / 2 - kLegRoom, 0);
      const Mm aside = centres.Clamp({}).x;
      if (free.z0 > edge + kLegRoom || free.width() < own.width()) continue;
      if (std::abs(aside) < std::abs(aside_.value_or(kMostSidestep))) aside_ = aside;
    }
  }

  // Pushes it in by up to this share of its depth, as far as it will go.
  bool Tuck(double share, Mm aside, double degrees) {
    const auto push = [&](Mm x, Mm z) {
      const Pose to{frame_.ToRoom(Point{x, z}), from_.y, from_.turn, from_.tilt};
      return things_.TryCarry(seat_, Nudged(to, {}, degrees));
    };
    for (auto in = static_cast<Mm>(share * depth_); aside_ && in > kTuckStep; in -= kTuckStep) {
      if (push(*aside_ + aside, gap_ + in)) return true;
    }
    return degrees == 0 && gap_ > kLegRoom && push(0, gap_ - kLegRoom);
  }

  bool PullOut(Point by, double degrees) {
    const Pose to{frame_.ToRoom(by), from_.y, from_.turn, from_.tilt};
    return things_.TryCarry(seat_, Nudged(to, {}, degrees));
  }

 private:
  Shifter& things_;
  int seat_;
  Pose from_;
  Pose frame_;
  Mm gap_ = 0;
  Mm depth_ = 0;
  std::optional<Mm> aside_;  // To the nearest hollow that takes it.
};

// The piece on the floor that it is meant to face.
int FocusOf(const Shifter& things, int index) {
  const Link* link = things.problem().Find(index, Label::kFaces);
  if (link == nullptr) return kNone;
  const int focus = KeptWith(things.problem(), things.room(), things.placed(), *link);
  return focus >= 0 && things[focus].support == kFloor ? focus : kNone;
}

bool IsArmchair(const Piece& piece) {
  const Size& size = piece.size;
  return piece.traits.has_front && !piece.traits.tucks && size.width >= 550 && size.width <= 1150 &&
         size.depth >= 550 && size.depth <= 1150 && size.height >= 550 && size.height <= 1300;
}

// Toward the middle of its focus and of the others who face that.
void AngleArmchair(int chair, int focus, const std::vector<int>& company, Random& random,
                   Shifter& things) {
  constexpr double kLeastAngle = 9;
  constexpr double kMostAngle = 26;
  const Pose from = things[chair].body.pose;
  Point sum = from.ToLocal(things[focus].body.pose.at);
  for (const int other : company) sum = sum + from.ToLocal(things[other].body.pose.at);
  const double bearing = std::atan2(sum.x, sum.z) * 180 / std::numbers::pi;
  const double side = std::abs(bearing) < 1 ? Swing(random, 1, 1) : std::copysign(1.0, bearing);
  const double angle =
      side * std::clamp(std::abs(bearing) + random.Uniform(0, 8), kLeastAngle, kMostAngle);
  for (const double share : {1.0, 0.5}) {
    for (const Mm forward : {0, -90, 90, -180, 180}) {
      if (things.TryCarry(chair, Nudged(from, {0, forward}, share * angle))) return;
    }
  }
}

// The one that it stands on, if it is wholly on one.
const Surface* SurfaceUnder(const Shifter& things, int guest) {
  const auto& [body, host] = things[guest];
  const Pose& base = things[host].body.pose;
  for (const Surface& surface : things.piece(host).surfaces) {
    if (base.y + surface.y == body.pose.y && surface.rect.Contains(base.ToLocal(body.pose.at))) {
      return &surface;
    }
  }
  return nullptr;
}

}  // namespace

std::vector<int> TablesOf(const Shifter& things) {
  std::vector<int> tables(things.size(), kNone);
  for (int seat = 0; seat < things.size(); ++seat) {
    const Traits& traits = things.piece(seat).traits;
    if (!(traits.tucks || IsBench(things.piece(seat))) || things[seat].support != kFloor) continue;
    const Body& body = things[seat].body;
    int64_t nearest = Squared(kAtTable);
    for (const int other :
         things.Within({body.box.rect.Grown(kAtTable), body.box.low, body.box.high})) {
      const Piece& piece = things.piece(other);
      const Body& top = things[other].body;
      if (things[other].support != kFloor || piece.traits.tucks || piece.surfaces.empty() ||
          (!traits.tucks && things.profile(other).hollows.empty()) || IsBench(piece) ||
          top.size.height < kLowestTable || top.pose.y != body.pose.y ||
          (traits.has_front && !Holds(body, Label::kFaces, top, things.room()))) {
        continue;
      }
      if (const int64_t gap = SquaredGap(body, top); gap < nearest) {
        nearest = gap;
        tables[seat] = other;
      }
    }
  }
  return tables;
}

void ShiftTables(const Condition& condition, const std::vector<int>& tables, Shifter& things) {
  std::vector<std::vector<int>> sets(things.size());
  for (int seat = 0; seat < things.size(); ++seat) {
    if (tables[seat] >= 0) sets[tables[seat]].push_back(seat);
  }
  for (int table = 0; table < things.size() && condition.askew > 0; ++table) {
    std::vector<int>& set = sets[table];
    if (set.empty()) continue;
    set.push_back(table);
    const Body body = things[table].body;
    const Mm length = std::max(body.size.width, body.size.depth);
    if (length > kLongestTable || things.problem().WantsWall(table) ||
        !std::ranges::all_of(set, [&](int it) { return StandsFree(things, it); })) {
      continue;
    }
    Random random = DrawsFor(things, table, " table");
    // Its ends go about as far, whatever its length.
    const double degrees = 4500.0 / std::max(length, 800);
    for (int i = 1; i <= kTries; ++i) {
      const Point by = Scatter(random, 75 * condition.askew / i);
      const double turn = Swing(random, 0.2, 1) * degrees * condition.askew / i;
      if (things.TryCarry(set, body.pose, Nudged(body.pose, by, turn))) break;
    }
  }
}

void ShiftSeats(const Condition& condition, const std::vector<int>& tables, Shifter& things) {
  constexpr double kRightIn = 0.8;
  const double askew = condition.askew;
  for (int seat = 0; seat < things.size(); ++seat) {
    if (tables[seat] < 0 || !StandsFree(things, seat)) continue;
    Random random = DrawsFor(things, seat, " seat");
    Seating seating(things, seat, tables[seat]);
    const double nimbleness = std::min(500.0 / things[seat].body.size.width, 1.0);
    bool is_done = false;
    if (random.Chance(condition.pulled)) {
      for (int i = 0; i < 2 * kTries && !is_done; ++i) {
        const double reach = askew / (1 + 0.4 * i);
        const Mm aside = Scatter(random, 70 * reach).x;
        const auto back = static_cast<Mm>(40 + random.Uniform(70, 190) * reach);
        is_done = seating.PullOut({aside, -back}, Swing(random, 12, 28) * reach * nimbleness);
      }
    }
    const double share = askew == 0 ? kRightIn : random.Uniform(0.25, kRightIn);
    if (!is_done && askew > 0) {
      const Mm aside = Scatter(random, 25).x;
      is_done = seating.Tuck(share, aside, Swing(random, 1, 6) * nimbleness);
    }
    if (!is_done) seating.Tuck(share, 0, 0);
  }
}

void TurnLoneFurniture(const Condition& condition, const std::vector<int>& tables,
                       Shifter& things) {
  if (condition.askew == 0) return;
  std::vector<int> focuses(things.size(), kNone);
  std::vector<std::vector<int>> companies(things.size());
  for (int i = 0; i < things.size(); ++i) {
    if (things[i].support == kFloor) focuses[i] = FocusOf(things, i);
    if (focuses[i] >= 0) companies[focuses[i]].push_back(i);
  }
  for (int i = 0; i < things.size(); ++i) {
    if (tables[i] >= 0 || !StandsFree(things, i)) continue;
    const Piece& piece = things.piece(i);
    Random random = DrawsFor(things, i, " turn");
    if (focuses[i] >= 0 && IsArmchair(piece) && std::ssize(companies[focuses[i]]) < kAudience) {
      AngleArmchair(i, focuses[i], companies[focuses[i]], random, things);
    } else if (piece.traits.tucks ||
               (std::max(piece.size.width, piece.size.depth) <= kSmallFurniture &&
                !piece.traits.has_front && !things.problem().WantsWall(i))) {
      const Point by = Scatter(random, 25 * condition.askew);
      const double turn = Swing(random, 1, piece.traits.tucks ? 5 : 12) * condition.askew;
      things.TryCarry(i, Nudged(things[i].body.pose, by, turn));
    }
  }
}

void ShiftSmallThings(const Condition& condition, Shifter& things) {
  for (int i = 0; i < things.size(); ++i) {
    const Body body = things[i].body;
    const int host = things[i].support;
    const Traits& traits = things.piece(i).traits;
    if (host < 0 || traits.joins || traits.fitted || !things.IsMovable(i)) continue;
    const Surface* surface = SurfaceUnder(things, i);
    if (surface == nullptr) continue;
    const Pose base = things[host].body.pose;
    const auto put = [&](const Pose& to) {
      return surface->rect.Contains(SeenFrom(base, Body(to, body.size))) && things.TryCarry(i, to);
    };
    if (condition.askew == 0) {
      const double off = std::remainder(body.pose.yaw() - base.yaw(), 90);
      if (off != 0) put(Pose::At(body.pose.at, body.pose.y, body.pose.yaw() - off));
      continue;
    }
    const Mm length = std::max(body.size.width, body.size.depth);
    if (length > kLargeOrnament && condition.is_orderly()) continue;
    Random random = DrawsFor(things, i, " nudge");
    const double degrees = std::min(3500.0 / length, 22.0);
    for (int attempt = 1; attempt < kTries; ++attempt) {
      const Point by = Scatter(random, 28 * condition.askew / attempt);
      const double turn = Swing(random, 0.2, 1) * degrees * condition.askew / attempt;
      if (put(Nudged(body.pose, by, turn))) break;
    }
  }
}

}  // namespace diorama::placer
