#include "services/placer/design/interior.h"

#include <cmath>

#include "services/placer/design/bond.h"

namespace diorama::placer {
namespace {

constexpr Mm kZoneFloor = 50;    // What is lower may lie where a thing is used from.
constexpr Mm kFacingRoom = 320;  // A front that is nearer to a wall than this faces it.

// How far from a wall a thing can still be in the way of furniture there, or of what hangs there.
constexpr Mm kFurnitureReach = 3000;
constexpr Mm kDressingReach = 500;

// A prop is out of sight and of easy reach above this, or this far under the top of a shelf.
constexpr Mm kHighestProp = 1350;
constexpr Mm kDeepestProp = 500;

Box ZoneOver(const Rect& floor, const Body& user) {
  // A board or a screen must be seen as well as reached.
  return {floor, kZoneFloor, std::max(kHeadHeight, user.box.low > 0 ? user.box.high : 0)};
}

}  // namespace

void Interior::Reset(const Room& room, bool is_rehearsal) {
  draft_.Reset(room, is_rehearsal);
  coverage_.Reset(room);
  wall_claims_.Reset(room);
  for (const Claim& claim : draft_.occupancy().claims()) wall_claims_.Add(claim, kFurnitureReach);
  cost_ = 0;
  obstacles_.clear();
  for (int i = 0; !is_rehearsal && i < std::ssize(needs_); ++i) {
    if (!piece(i).pinned) continue;
    const Move move{i, Body(*piece(i).pinned, piece(i).size), piece(i).support};
    Record(move);
    if (IsInTheWay(move.body.box)) obstacles_.push_back(move.body.box.rect);
  }
  walk_.Reset(room, obstacles_);

  aversion_.fill(0);
  if (room.doors().empty()) return;
  // In proportion to the room's sides, so that a door near a corner looks along the diagonal.
  const Point to_door = room.doors().front().body.pose.at - room.bounds().centre();
  const float x = static_cast<float>(to_door.x) / static_cast<float>(room.bounds().x1);
  const float z = static_cast<float>(to_door.z) / static_cast<float>(room.bounds().z1);
  const float length = std::max(std::sqrt(x * x + z * z), 0.01F);
  aversion_ = {1 - z / length, 1 - x / length, 1 + z / length, 1 + x / length};
}

bool Interior::Fits(const Move& move, Ease ease) const {
  const Body& body = move.body;
  if (!draft_.IsClear(move.piece, body, move.support)) return false;
  const Piece& self = piece(move.piece);
  if (move.support >= 0 && !piece(move.support).MayHold(self)) return false;
  if (self.is_prop && !self.has_holder &&
      (move.support == kCeiling || body.box.low > kHighestProp ||
       (move.support >= 0 && draft_[move.support].body.box.high >= body.box.low + kDeepestProp))) {
    return false;
  }
  if (move.support >= 0) return true;
  if (self.verge > 0 && move.support == kFloor && !room().Contains(body.box.rect.Grown(self.verge)))
    return false;
  const Occupancy& occupancy = draft_.occupancy();
  const Needs& needs = needs_[move.piece];
  if (self.IsRug()) return !needs.is_furniture || !occupancy.Any(body.box, kSolid | kDoorway);
  if (move.support == kFloor && self.traits.has_front &&
      !room().Contains(body.Ahead(kFacingRoom))) {
    return false;
  }
  if (needs.needs_wall_above && occupancy.Any({body.box.rect, 0, room().height()}, kDaylight)) {
    return false;
  }
  if (ease == Ease::kTouching) return true;

  const bool comfortable = ease == Ease::kComfortable;
  const auto objects = [&](const Claim& zone) { return !MayIntrude(move.piece, zone.owner); };
  if (occupancy.Any(body.box, kUse | (comfortable ? kComfort : 0U), objects)) return false;
  const Mm ahead = comfortable ? needs.comfort : needs.use;
  if (ahead > 0 && !IsZoneFree(move.piece, ZoneOver(body.Ahead(ahead), body))) return false;
  return !comfortable || needs.comfort_behind == 0 ||
         IsZoneFree(move.piece, ZoneOver(body.Astern(needs.comfort_behind), body));
}

bool Interior::Put(std::span<const Move> moves) {
  obstacles_.clear();
  targets_.clear();
  for (const Move& move : moves) {
    const Box& box = move.body.box;
    const Box* host = move.support >= 0 ? &draft_[move.support].body.box : nullptr;
    const bool blocks =
        IsInTheWay(box) && !(host != nullptr && IsInTheWay(*host) && host->rect.Contains(box.rect));
    if (blocks) obstacles_.push_back(box.rect);
    // The corners of a tilted thing's upright box are air.
    const Mm air = move.body.pose.tilt == 0 ? 0 : std::min(box.rect.width(), box.rect.depth()) / 4;
    if (piece(move.piece).is_prop ||
        (blocks && (move.support == kFloor || needs_[move.piece].use > 0))) {
      targets_.push_back(box.rect.Grown(-air));
    }
  }
  if (!(obstacles_.empty() && targets_.empty()) && !walk_.TryAdd(obstacles_, targets_))
    return false;
  for (const Move& move : moves) Record(move);
  return true;
}

void Interior::Record(const Move& move) {
  const Body& body = move.body;
  draft_.Put(move.piece, body, move.support);
  const Needs& needs = needs_[move.piece];
  if (!piece(move.piece).IsRug())
    wall_claims_.Add({body.box, kSolid, move.piece},
                     needs.is_furniture ? kFurnitureReach : kDressingReach);
  if (!needs.is_furniture) return;
  coverage_.Add(body.box.rect);
  const auto reserve = [&](const Rect& floor, Layer layer) {
    const Claim zone{ZoneOver(floor, body), layer, move.piece};
    draft_.Reserve(zone);
    wall_claims_.Add(zone, kFurnitureReach);
  };
  if (piece(move.piece).IsRug()) reserve(body.box.rect, kUse);
  if (needs.use > 0) reserve(body.Ahead(needs.use), kUse);
  if (needs.comfort > needs.use) reserve(body.Ahead(needs.comfort), kComfort);
  if (needs.comfort_behind > 0) reserve(body.Astern(needs.comfort_behind), kComfort);
}

// A desk's chair belongs in the space before the desk, and a run closes its own corner.
bool Interior::MayIntrude(int piece, int owner) const {
  if (needs_[piece].run != kNone && needs_[piece].run == needs_[owner].run) return true;
  if (!needs_[piece].is_furniture) return false;
  const Bond to_owner = BondOf(problem(), piece, owner);
  return to_owner.in_front || to_owner.IsSeat() || BondOf(problem(), owner, piece).IsSeat();
}

bool Interior::IsZoneFree(int piece, const Box& zone) const {
  const auto blocks = [&](const Claim& solid) {
    return this->piece(solid.owner).support < 0 && !MayIntrude(solid.owner, piece);
  };
  return room().Contains(zone.rect) && !draft_.occupancy().Any(zone, kSolid, blocks);
}

}  // namespace diorama::placer
