#include "services/placer/design/interior.h"

#include <cmath>

#include "services/placer/design/bond.h"
#include "services/placer/space/obstacles.h"

namespace diorama::placer {
namespace {

constexpr Mm kZoneFloor = 50;    // What is lower may lie where a thing is used from.
constexpr Mm kFacingRoom = 320;  // A front that is nearer to a wall than this faces it.

// Staff stand this deep behind their counter. Over its height, the wall there is free for shelves.
constexpr Mm kStaffRoom = 700;
constexpr Mm kStaffSpot = 100;  // In the middle of that, which the walker must reach.
constexpr Mm kStaffZoneHeight = 1000;
constexpr float kBlockedViewCost = 1;

// The work of a test of the walker's way, which grows with the floor.
constexpr int kWalkerWork = 8;
constexpr int64_t kFloorPerWork = 40'000'000;  // mm²

// Where there is floor to spare, furniture keeps this far from a door's sides and from before it.
constexpr Mm kBesideDoor = 300;
constexpr Mm kApproach = 1300;
constexpr int64_t kRoomyFloor = 18'000'000;  // mm²
constexpr int kMostApproaches = 3;

// How far from a wall a thing can still be in the way of furniture there, or of what hangs there.
constexpr Mm kFurnitureReach = 3000;
constexpr Mm kDressingReach = 500;

// A prop is out of sight and of easy reach above this, or this far under the top of a shelf.
constexpr Mm kHighestProp = 1350;
constexpr Mm kDeepestProp = 500;

// The width of the way between doors and stairs, in a room and in a passage.
constexpr Mm kWay = 700;
constexpr Mm kPassageWay = 900;
constexpr double kWidestPassage = 2400;
constexpr double kLargestLanding = 12e6;  // mm² of floor beside its stairs.

// The floor `length` deep before `user`, or behind it if that is negative.
Body ZoneOf(const Body& user, Mm length, Mm level) {
  Body zone;
  zone.pose = user.pose;
  zone.pose.at = user.pose.ToRoom(Point{0, (length + (length > 0 ? 1 : -1) * user.size.depth) / 2});
  zone.size = {user.size.width, 0, std::abs(length)};
  // A board or a screen must be seen as well as reached.
  zone.box = {length > 0 ? user.Ahead(length) : user.Astern(-length), level + kZoneFloor,
              std::max(level + kHeadHeight, user.box.low > level ? user.box.high : 0)};
  return zone;
}

Body StaffZoneOf(const Body& counter) {
  Body zone = ZoneOf(counter, -kStaffRoom, counter.pose.y);
  zone.box.high = counter.pose.y + kStaffZoneHeight;
  return zone;
}

// Long and narrow, however it bends, or little more than its stairs.
bool IsPassage(const BuiltRoom& room) {
  auto area = static_cast<double>(room.area());
  double half = 0;
  for (const Wall& wall : room.walls()) half += wall.length / 2.0;
  const double width = (half - std::sqrt(std::max(half * half - 4 * area, 0.0))) / 2;
  if (width <= kWidestPassage && half > 3.5 * width) return true;
  const std::vector<Stairs>& stairs = room.plan().stairs;
  return !stairs.empty() && stairs.front().rise > kHeadroom &&
         area - static_cast<double>(stairs.front().area.area()) < kLargestLanding;
}

}  // namespace

void Interior::Reset(const BuiltRoom& room, bool is_rehearsal) {
  draft_.Reset(room, is_rehearsal);
  views_.Reset(is_rehearsal);
  coverage_.Reset(room);
  wall_claims_.Reset(room);
  if (room.area() > kRoomyFloor && std::ssize(room.doors()) <= kMostApproaches && !is_rehearsal) {
    for (const Opening& door : room.doors()) {
      const Pose pose = door.body.pose.ToRoom(Pose{{0, kApproach / 2}});
      const Size size{door.body.size.width + 2 * kBesideDoor, kStaffZoneHeight, kApproach};
      draft_.Reserve(Body({pose.at, kZoneFloor, pose.turn, pose.tilt}, size), kComfort, kDoor);
    }
  }
  for (const Claim& claim : draft_.occupancy().claims())
    wall_claims_.Add(claim, kFurnitureReach, draft_.ShapeOf(claim));
  cost_ = 0;
  work_ = 0;
  region_ = nullptr;
  has_ways_ = room.doors().size() + room.ground().landings.size() > 1;
  is_passage_ = has_ways_ && IsPassage(room);
  has_ways_ |= room.plan().way_width > 0 && !is_rehearsal;
  for (int i = 0; !is_rehearsal && i < std::ssize(needs_); ++i) {
    if (piece(i).pinned) Record({i, Body(*piece(i).pinned, piece(i).size), piece(i).support});
  }
  ResetWalkers();

  aversion_.fill(0);
  if (room.doors().empty()) return;
  // In proportion to the room's sides, so that a door near a corner looks along the diagonal.
  const Point to_door = room.doors().front().body.pose.at - room.bounds().centre();
  // One in the middle of its wall still leans to a side: with tall things along both, neither would
  // be seen whole.
  constexpr float kLeastLean = 0.3F;
  const auto lean = [&](Mm off_centre, Mm side) {
    const float share = static_cast<float>(off_centre) / static_cast<float>(side);
    return std::copysign(std::max(std::abs(share), kLeastLean), share);
  };
  const float x = lean(to_door.x, room.bounds().x1);
  const float z = lean(to_door.z, room.bounds().z1);
  const float length = std::sqrt(x * x + z * z);
  aversion_ = {1 - z / length, 1 - x / length, 1 + z / length, 1 + x / length};
}

void Interior::ResetWalkers() {
  for (const bool on_gallery : {false, true}) {
    if (on_gallery && room().gallery().barriers.empty()) return;
    obstacles_.clear();
    for (const Claim& claim : draft_.occupancy().claims()) {
      if (claim.layer != kSolid || claim.owner < 0) continue;
      const Body& body = draft_[claim.owner].body;
      if (Blocks(body) && IsOnGallery(body) == on_gallery) AddObstacle(body);
    }
    if (on_gallery) return gallery_walk_.Reset(room(), room().gallery(), obstacles_);
    walk_.Reset(room(), room().ground(), obstacles_);
    if (has_ways_) ResetWays(room(), obstacles_, is_passage_ ? kPassageWay : kWay, ways_);
  }
}

Move Interior::Levelled(const Move& move) const {
  Body body = move.body;
  if (region_ != nullptr && move.support < 0 && body.pose.y < region_->y) {
    body.pose.y += region_->y;
  }
  return {move.piece, draft_.Levelled(move.piece, body, move.support), move.support};
}

bool Interior::Fits(const Move& move, Ease ease) const {
  Spend(1);
  if (region_ != nullptr && !region_->rect.Contains(move.body.pose.at)) return false;
  if (room().is_plain()) return FitsAsItIs(move, ease);
  const Move levelled = Levelled(move);
  return FitsAsItIs(levelled, ease) && SuitsItsLevel(levelled, ease);
}

bool Interior::FitsAsItIs(const Move& move, Ease ease) const {
  const Body& body = move.body;
  if (!draft_.IsClear(move.piece, body, move.support)) return false;
  const Piece& self = piece(move.piece);
  if (move.support >= 0 && !piece(move.support).MayHold(self)) return false;
  const Mm level = room().LevelAt(body.pose.at, body.pose.y);
  if (self.is_prop && !self.has_holder &&
      (move.support == kCeiling || body.box.low > level + kHighestProp ||
       (move.support >= 0 && draft_[move.support].body.box.high >= body.box.low + kDeepestProp))) {
    return false;
  }
  if (move.support >= 0) return true;
  if (self.verge > 0 && move.support == kFloor && !room().Contains(body.box.rect.Grown(self.verge)))
    return false;
  const Needs& needs = needs_[move.piece];
  if (self.IsRug()) return !needs.is_furniture || !draft_.Meets(body, kSolid | kDoorway);
  if (move.support == kFloor && self.traits.has_front &&
      !room().Encloses(ZoneOf(body, kFacingRoom, level))) {
    return false;
  }
  if (needs.needs_wall_above && !self.covers_window) {
    Body column = body;
    column.box = {body.box.rect, 0, room().height()};
    if (draft_.Meets(column, kDaylight)) return false;
  }
  if (ease == Ease::kTouching) return true;

  const bool comfortable = ease == Ease::kComfortable;
  // To have what someone wants in the room matters more than these.
  if (needs.is_furniture && (comfortable || !(self.given || self.asked || self.is_prop)) &&
      (!views_.Allow(move.piece, body) || (needs.staff > 0 && !HasRoomForStaff(move)))) {
    return false;
  }
  const auto objects = [&](const Claim& zone) { return !MayIntrude(move.piece, zone.owner); };
  if (draft_.Meets(body, kUse | (comfortable ? kComfort : 0U), objects)) return false;
  const Mm ahead = comfortable ? needs.comfort : needs.use;
  if (ahead > 0 && !IsZoneFree(move.piece, ZoneOf(body, ahead, level))) return false;
  return !comfortable || needs.comfort_behind == 0 ||
         IsZoneFree(move.piece, ZoneOf(body, -needs.comfort_behind, level));
}

// A stage or a pit is for what belongs there and what goes with that, while there is other room.
bool Interior::SuitsItsLevel(const Move& move, Ease ease) const {
  if (move.support != kFloor || room().plan().features.empty()) return true;
  const Body& body = move.body;
  const Piece& self = piece(move.piece);
  const Mm use = needs_[move.piece].use;
  if (use > 0 && room().LevelAt(body.Ahead(use).centre(), body.pose.y) > body.pose.y + kHighestStep)
    return false;
  const Feature* under = room().FeatureAt(body.pose.at, body.pose.y);
  if (under == nullptr) return region_ == nullptr || region_->y == 0;
  // It is reached from the pool's edge.
  if (under->kind == Feature::Kind::kPool)
    return body.size.height <= kStepHeight || -under->height <= kArmsReach;
  if (region_ != nullptr || ease != Ease::kComfortable || under->kind == Feature::Kind::kTier)
    return true;
  return std::ranges::any_of(self.links, [&](int index) {
    const Link& link = problem().links[index];
    const int other = link.Other(move.piece);
    return other >= 0 && IsNear(link.label) && draft_[other] &&
           draft_[other].body.pose.y == body.pose.y;
  });
}

bool Interior::IsOnGallery(const Body& body) const {
  return room().LevelAt(body.pose.at, body.pose.y) != room().LevelAt(body.pose.at);
}

bool Interior::Blocks(const Body& body) const {
  const Box& box = body.box;

  const Mm level = room().LevelAt(body.pose.at, body.pose.y);
  return box.high - level > kStepHeight && box.low - level < kHeadroom;
}

void Interior::AddObstacle(const Body& body) { AddObstacles(room(), body, obstacles_); }

bool Interior::Put(std::span<const Move> moves) {
  if (room().is_plain()) return PutAsTheyAre(moves);
  levelled_.clear();
  for (const Move& move : moves) levelled_.push_back(Levelled(move));
  return PutAsTheyAre(levelled_);
}

bool Interior::PutAsTheyAre(std::span<const Move> moves) {
  obstacles_.clear();
  targets_.clear();
  for (const Move& move : moves) {
    const Body& body = move.body;
    const Box& box = body.box;
    const Body* host = move.support >= 0 ? &draft_[move.support].body : nullptr;
    const bool blocks =
        Blocks(body) && !(host != nullptr && Blocks(*host) && host->box.rect.Contains(box.rect));
    if (blocks) AddObstacle(body);
    if (needs_[move.piece].staff > 0 && HasRoomForStaff(move))
      targets_.push_back(Rect::Around(StaffZoneOf(body).pose.at, kStaffSpot, kStaffSpot));
    if (!piece(move.piece).is_prop &&
        !(blocks && (move.support == kFloor || needs_[move.piece].use > 0))) {
      continue;
    }
    if (body.pose.tilt != 0 && room().is_slanted()) {
      targets_.push_back(
          Rect::Around(body.pose.ToRoom(Point{0, body.size.depth / 2}), kStepHeight, kStepHeight));
    } else {
      // The corners of a tilted thing's upright box are air.
      const Mm air = body.pose.tilt == 0 ? 0 : std::min(box.rect.width(), box.rect.depth()) / 4;
      targets_.push_back(box.rect.Grown(-air));
    }
  }
  if (!obstacles_.empty() || !targets_.empty()) {
    Spend(kWalkerWork + room().bounds().area() / kFloorPerWork);
    const bool on_gallery = IsOnGallery(moves.front().body);
    const bool narrows_ways = has_ways_ && !on_gallery && !obstacles_.empty();
    // The designer's way leads to each group, whose first piece is its largest.
    const bool is_led_to = room().plan().way_width > 0 && !targets_.empty();
    if (narrows_ways && !ways_.TryAdd(obstacles_, {targets_.data(), is_led_to ? 1U : 0U}))
      return false;
    if (!(on_gallery ? gallery_walk_ : walk_).TryAdd(obstacles_, targets_)) {
      if (narrows_ways) ways_.Undo();
      return false;
    }
  }
  for (const Move& move : moves) Record(move);
  return true;
}

void Interior::Record(const Move& move) {
  const Body& body = move.body;
  const Needs& needs = needs_[move.piece];
  const auto file_last = [&](Mm reach) {
    const Claim& claim = draft_.occupancy().claims().back();
    wall_claims_.Add(claim, reach, draft_.ShapeOf(claim));
  };
  draft_.Put(move.piece, body, move.support);
  if (!piece(move.piece).IsRug()) file_last(needs.is_furniture ? kFurnitureReach : kDressingReach);
  if (!needs.is_furniture) return;
  coverage_.Add(body.box.rect);
  cost_ += kBlockedViewCost * static_cast<float>(views_.Add(move.piece));
  const Mm level = room().LevelAt(body.pose.at, body.pose.y);
  const auto reserve = [&](const Body& zone, Layer layer) {
    draft_.Reserve(zone, layer, move.piece);
    file_last(kFurnitureReach);
  };
  if (piece(move.piece).IsRug()) {
    Body over = body;
    over.box = {body.box.rect, level + kZoneFloor, level + kHeadHeight};
    reserve(over, kUse);
  }
  if (needs.staff > 0) reserve(StaffZoneOf(body), kUse);
  if (needs.use > 0) reserve(ZoneOf(body, needs.use, level), kUse);
  if (needs.comfort > needs.use) reserve(ZoneOf(body, needs.comfort, level), kComfort);
  if (needs.comfort_behind > 0) reserve(ZoneOf(body, -needs.comfort_behind, level), kComfort);
}

// A desk's chair belongs in the space before the desk, and a run closes its own corner.
bool Interior::MayIntrude(int piece, int owner) const {
  if (owner < 0) return !needs_[piece].is_furniture;
  if (needs_[piece].run != kNone && needs_[piece].run == needs_[owner].run) return true;
  if (!needs_[piece].is_furniture) return false;
  const Bond to_owner = BondOf(problem(), piece, owner);
  return to_owner.in_front || to_owner.IsSeat() || BondOf(problem(), owner, piece).IsSeat();
}

bool Interior::HasRoomForStaff(const Move& move) const {
  const Body zone = StaffZoneOf(move.body);
  return IsZoneFree(move.piece, zone) &&
         room().LevelAt(zone.pose.at, zone.pose.y) == move.body.pose.y;
}

bool Interior::IsZoneFree(int piece, const Body& zone) const {
  const auto blocks = [&](const Claim& solid) {
    return solid.owner < 0 ||
           (this->piece(solid.owner).support < 0 && !MayIntrude(solid.owner, piece));
  };
  return room().Encloses(zone) && !draft_.Meets(zone, kSolid, blocks);
}

}  // namespace diorama::placer
