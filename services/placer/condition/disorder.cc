#include "services/placer/condition/passes.h"

namespace diorama::placer {
namespace {

constexpr Lie kOnBack{.pitch = 3};
constexpr Lie kOnFace{.pitch = 1};
constexpr Lie kUpsideDown{.pitch = 2};

constexpr int kTries = 24;
constexpr Mm kLongestThrown = 800;
constexpr Mm kLongestDropped = 450;  // What someone leaves lying about.
constexpr Mm kFarthestThrow = 2200;
constexpr Mm kFarthestFall = 1000;
constexpr size_t kHeaviestLoad = 40;            // Things, on what is toppled.
constexpr int64_t kLargestDragged = 4'000'000;  // mm² of floor.
constexpr int64_t kLargestPushed = 600'000;     // By someone who lives there.
constexpr int64_t kLargestOverturned = 1'900'000;
constexpr Mm kTallest = 2250;
constexpr int kCrowded = 400;  // With more things, a survey for each fall would take too long.

Lie OnSide(Random& random) { return {.roll = random.Chance(0.5) ? 1 : 3}; }

// A tall thing comes to rest on its broadest side.
Lie AsItLands(const Size& size, Random& random) {
  if (10 * size.height <= 11 * std::min(size.width, size.depth)) return {};
  return size.depth <= size.width ? kOnBack : OnSide(random);
}

// Sets it on the floor at `level`, at a growing distance from `near`. Where it fits at no bold
// angle, it lies nearly in line with what is around it.
bool Drop(int piece, const Size& size, Lie lie, const Pose& near, Mm level, Mm farthest,
          Random& random, Shifter& things) {
  const Size lying = lie.Of(size);
  for (int i = 0; i < 3 * kTries; ++i) {
    const bool is_bold = i < kTries;
    const double share = 1.0 * (i % kTries) / kTries;
    const Point by =
        Scatter(random, is_bold ? 250 + farthest * share : 60 + farthest * share * share);
    const double angle = is_bold ? Swing(random, 8, 172) : Swing(random, 3, 16);
    Pose pose = Nudged(near, by, angle + (is_bold ? 0 : 90 * random.Below(4)));
    pose.y = level;
    // What is flat would sink into a rug.
    const Body body(pose, lying);
    for (const int other : things.Within({body.box.rect, level, level + 1})) {
      if (things.piece(other).IsRug() && lying.height < kStepHeight) {
        pose.y = std::max(pose.y, things[other].body.box.high);
      }
    }
    const Shift shift{piece, Body(pose, lying), kFloor, lie};
    if (things.room().LevelAt(pose.at, level) == level && things.Try({&shift, 1})) return true;
  }
  return false;
}

// Where things that come off `piece` land: before what has a front or hangs.
Pose LandingOf(const Shifter& things, int piece) {
  const Pose own = things[piece].body.pose;
  int root = piece;
  while (things[root].support >= 0) root = things[root].support;
  const Body& base = things[root].body;
  const bool has_back = things.piece(root).traits.has_front || things[root].support == kWall ||
                        things.problem().WantsWall(root);
  const Point at{base.pose.ToLocal(own.at).x, base.size.depth / 2 + 450};
  return {has_back ? base.pose.ToRoom(at) : own.at, own.y, own.turn, own.tilt};
}

bool CanBeThrown(const Shifter& things, int index) {
  const Piece& piece = things.piece(index);
  return !piece.traits.fitted && LongestSide(piece.size) <= kLongestThrown;
}

// How it could lie if it were knocked over. Upright if it could not be.
Lie AsItTopples(const Shifter& things, int index, Random& random) {
  const Piece& piece = things.piece(index);
  const Size& size = piece.size;
  if (piece.traits.tucks) return random.Chance(0.5) ? kOnBack : OnSide(random);
  // A plant's leaves would hold its pot in the air.
  if (piece.traits.varied || size.height > kTallest || size.footprint() > kLargestOverturned) {
    return {};
  }
  if (IsBench(piece)) return random.Chance(0.5) ? kOnBack : kUpsideDown;
  if (!things.profile(index).hollows.empty() && size.height < 1100) {
    return random.Chance(0.5) ? kUpsideDown : kOnBack;
  }
  if (size.depth <= 500 && size.width > size.depth && size.width <= 1400 && size.height >= 700) {
    return random.Chance(0.7) ? kOnBack : kOnFace;
  }
  if (IsInTheWay({{}, 0, size.height}) && std::max(size.width, size.depth) <= 900 &&
      size.height >= std::min(size.width, size.depth)) {
    return piece.traits.has_front ? kOnBack : OnSide(random);
  }
  return {};
}

// Its load goes to the floor too, or else all stays as it was.
void KnockOver(int piece, Lie lie, Random& random, Shifter& things) {
  const std::vector<int> load = things.LoadOf(piece);
  if (load.size() > kHeaviestLoad ||
      !std::ranges::all_of(load, [&](int it) { return CanBeThrown(things, it); })) {
    return;
  }
  const Mm level = things.FloorOf(piece);
  const Body body = things[piece].body;
  Pose near = body.pose;
  if (things.problem().WantsWall(piece)) near.at = near.ToRoom(Point{0, body.size.height / 2});
  std::vector<Shift> former;
  former.reserve(load.size() + 1);
  for (const int it : load) former.push_back(things.Lift(it));
  former.push_back(things.Lift(piece));
  if (things.size() <= kCrowded) things.Survey();
  bool has_fallen = Drop(piece, body.size, lie, near, level, kFarthestFall, random, things);
  for (size_t i = 0; has_fallen && i < load.size(); ++i) {
    const Size& size = former[i].body.size;
    has_fallen =
        Drop(load[i], size, AsItLands(size, random), near, level, kFarthestThrow, random, things);
  }
  if (has_fallen) return;
  for (const Shift& shift : former) things.PutBack(shift);
}

// A bed or a seat, with the part of it where things are left.
const Surface* SoftTopOf(const Shifter& things, int index) {
  const Piece& piece = things.piece(index);
  if (things[index].support != kFloor || !things.lie(index).is_upright() || piece.portable ||
      piece.traits.fixed || piece.surfaces.empty() || things[index].body.size != piece.size) {
    return nullptr;
  }
  const Surface& top = piece.surfaces.front();
  const bool has_back = piece.size.height > top.y + 150;
  return has_back && top.headroom == 0 && top.y >= 250 && top.y <= 700 ? &top : nullptr;
}

bool LeaveOnSeat(int piece, Lie lie, Random& random, Shifter& things) {
  constexpr Mm kFewSteps = 3000;
  const Body body = things[piece].body;
  const Mm level = things.FloorOf(piece);
  std::vector<int> hosts = things.Within({body.box.rect.Grown(kFewSteps), level, level + 1});
  std::erase_if(hosts, [&](int host) {
    return host == things[piece].support || SoftTopOf(things, host) == nullptr;
  });
  for (int i = 0; i < kTries / 2 && !hosts.empty(); ++i) {
    const int host = hosts[random.Below(static_cast<int>(hosts.size()))];
    const Surface& top = *SoftTopOf(things, host);
    const Pose& base = things[host].body.pose;
    const Point at{random.Between(top.rect.x0, top.rect.x1),
                   random.Between(top.rect.z0, top.rect.z1)};
    Pose pose = Nudged(base, at, Swing(random, 8, 172));
    pose.y += top.y;
    const Shift shift{piece, Body(pose, lie.Of(body.size)), host, lie};
    if (top.rect.Contains(SeenFrom(base, shift.body)) && things.Try({&shift, 1})) return true;
  }
  return false;
}

bool IsFurniture(const Shifter& things, int index) {
  const Piece& piece = things.piece(index);
  return things[index].support == kFloor && piece.support == kFloor && !piece.IsRug() &&
         !piece.traits.staffed && things.lie(index).is_upright() && things.IsMovable(index);
}

}  // namespace

void SkewRugs(const Condition& condition, Shifter& things) {
  for (int i = 0; i < things.size(); ++i) {
    if (!things.piece(i).IsRug() || !things.IsMovable(i)) continue;
    Random random = DrawsFor(things, i, " rug");
    const Pose from = things[i].body.pose;
    for (int attempt = 0; attempt < kTries; ++attempt) {
      const Point by = Scatter(random, 100 * condition.askew);
      const double turn = Swing(random, 3.5, 7) * condition.askew / (1 + 0.15 * attempt);
      if (things.TryCarry(i, Nudged(from, by, turn))) break;
    }
  }
}

void Topple(const Condition& condition, bool laden, Shifter& things) {
  constexpr double kHeavyShare = 0.7;
  things.Survey();
  for (int i = 0; i < things.size(); ++i) {
    const Piece& piece = things.piece(i);
    if (things.guests(i).empty() == laden || !IsFurniture(things, i) ||
        !(condition.is_wrecked || piece.traits.tucks)) {
      continue;
    }
    const bool is_heavy = std::max(piece.size.width, piece.size.depth) > 700;
    Random random = DrawsFor(things, i, " topple");
    if (!random.Chance(condition.toppled * (is_heavy ? kHeavyShare : 1))) continue;
    if (const Lie lie = AsItTopples(things, i, random); !lie.is_upright()) {
      KnockOver(i, lie, random, things);
    }
  }
}

void Drag(const Condition& condition, Shifter& things) {
  things.Survey();
  for (int i = 0; i < things.size(); ++i) {
    const Piece& piece = things.piece(i);
    if (!IsFurniture(things, i) || piece.size.height > kTallest ||
        piece.size.footprint() > (condition.is_wrecked ? kLargestDragged : kLargestPushed) ||
        (!condition.is_wrecked && (piece.traits.joins || piece.traits.tucks))) {
      continue;
    }
    Random random = DrawsFor(things, i, " drag");
    if (!random.Chance(condition.dragged)) continue;
    const Body body = things[i].body;
    const double degrees = std::min(45'000.0 / std::max(body.size.width, body.size.depth), 50.0);
    const bool is_at_wall = Holds(body, Label::kNextTo, kWall, things.room());
    for (int attempt = 0; attempt < kTries; ++attempt) {
      const double reach = (condition.is_wrecked ? 1 : 0.5) / (1 + 0.12 * attempt);
      const double turn = Swing(random, 0.45, 1) * degrees * reach;
      Point by = Scatter(random, 400 * reach);
      if (is_at_wall) {
        // It swings out about a corner.
        const Mm swept = Body(Pose::At({}, 0, turn), body.size).box.rect.z1 - body.size.depth / 2;
        by.z = swept + std::abs(by.z);
      }
      if (things.TryCarry(i, Nudged(body.pose, by, turn))) break;
    }
  }
}

void TakeDownPictures(const Condition& condition, Shifter& things) {
  for (int i = 0; i < things.size(); ++i) {
    const Piece& piece = things.piece(i);
    const Size size = things[i].body.size;
    const bool is_picture =
        size.depth <= 80 && std::min(size.width, size.height) >= 220 && LongestSide(size) <= 1500;
    if (things[i].support != kWall || !is_picture || piece.traits.fitted || piece.traits.joins ||
        piece.owner == kWindow || piece.owner == kDoor || !things.guests(i).empty() ||
        !things.IsMovable(i)) {
      continue;
    }
    Random random = DrawsFor(things, i, " fall");
    if (!random.Chance(condition.fallen)) continue;
    Drop(i, size, kOnBack, LandingOf(things, i), things.FloorOf(i), kFarthestThrow, random, things);
  }
}

void Strew(const Condition& condition, Shifter& things) {
  constexpr double kOnSeatShare = 0.4;
  things.Survey();
  std::vector<int> order;
  for (int i = 0; i < things.size(); ++i) {
    if (things[i].support != kFloor && things[i].support != kWall) continue;
    const std::vector<int> load = things.LoadOf(i);
    order.insert(order.end(), load.begin(), load.end());
  }
  for (const int i : order) {
    const Size size = things[i].body.size;
    if (!things.guests(i).empty() || !things.IsMovable(i) || !CanBeThrown(things, i) ||
        (!condition.is_wrecked && LongestSide(size) > kLongestDropped)) {
      continue;
    }
    Random random = DrawsFor(things, i, " throw");
    if (!random.Chance(condition.thrown)) continue;
    const bool stays_up =
        !condition.is_wrecked && size.height < 3 * std::min(size.width, size.depth);
    const Lie lie = stays_up ? Lie{} : AsItLands(size, random);
    if (random.Chance(kOnSeatShare / (condition.is_wrecked ? 3 : 1)) &&
        LeaveOnSeat(i, lie, random, things)) {
      continue;
    }
    Drop(i, size, lie, LandingOf(things, i), things.FloorOf(i), kFarthestThrow, random, things);
  }
}

}  // namespace diorama::placer
