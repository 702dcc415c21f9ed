#include "services/placer/draft/draft.h"

#include "services/placer/problem/openings.h"

namespace diorama::placer {
namespace {

constexpr Mm kFrame = 90;  // Around a door or window, where nothing hangs.
constexpr Mm kRounding = 3;
constexpr float kHintWeight = 0.5F;

// Its position was rounded along both axes, which may have sunk its back into the skirting.
void StandOffSlantedWall(const Room& room, Body& body) {
  constexpr Mm kStandoff = 5;
  const Point back = body.pose.ToRoom(Point{0, -body.size.depth / 2});
  for (const Wall& wall : room.walls()) {
    if (wall.frame.turn != body.pose.turn || !wall.line.Grown(kStandoff).Contains(back) ||
        std::abs(wall.frame.ToLocal(back).z) > kRounding) {
      continue;
    }
    body = Body(body.pose.ToRoom(Pose{{0, kStandoff}, body.pose.y}), body.size);
    return;
  }
}

}  // namespace

void Draft::Reset(const BuiltRoom& room, bool is_rehearsal) {
  room_ = &room;
  is_rehearsal_ = is_rehearsal;
  for (const int piece : order_) placed_[piece].support = kNone;
  order_.clear();
  occupancy_.Reset(room.bounds());
  shapes_.clear();

  // `box` is upright around space that lies square against the opening's wall.
  const auto reserve = [&](const Body& opening, const Box& box, Mm side, Mm depth, Layer layer,
                           int owner) {
    if (opening.pose.tilt == 0) return Reserve({box, layer, owner});
    const Pose pose = opening.pose.ToRoom(Pose{{0, depth / 2}, box.low});
    Reserve(Body(pose, {opening.size.width + 2 * side, box.high - box.low, depth}), layer, owner);
  };
  const auto reserve_frame = [&](const Body& opening) {
    const Mm half = opening.size.width / 2 + kFrame;
    const Rect rect = opening.pose.ToRoom(Rect{-half, 0, half, kFrame});
    reserve(opening, {rect, opening.box.low - kFrame / 2, opening.box.high + kFrame}, kFrame,
            kFrame, kOpening, kNone);
  };
  for (const Opening& door : room.doors()) {
    reserve(door.body, DoorwayOf(door), kFrame, kDoorSwing, kDoorway, kDoor);
    reserve_frame(door.body);
  }
  for (const Opening& window : room.windows()) {
    reserve(window.body, DaylightOf(window), 0, kDaylightDepth, kDaylight, kWindow);
    reserve_frame(window.body);
  }
  for (const Box& solid : room.solids()) Reserve({solid, kSolid, kNone});
  for (const Box& zone : room.kept_clear()) Reserve({zone, kDoorway, kNone});
}

Body Draft::Levelled(int piece, const Body& body, int support) const {
  const Piece& self = problem_->pieces[piece];
  if (room_->is_plain() || support >= 0 || self.pinned) return body;
  Mm y = body.pose.y;
  if (support == kFloor) {
    y = room_->LevelAt(body.pose.at, y);
  } else if (support == kCeiling) {
    y = room_->TopOver(body.box.rect) - body.size.height;
  } else if (const Mm usual = HangingHeight(self, room_->height());
             y >= usual && !self.traits.fitted) {
    y = std::max(y, room_->LevelAt(body.pose.at, y) + usual);
  }
  Body levelled = body;
  levelled.pose.y = levelled.box.low = y;
  levelled.box.high = y + body.size.height;
  return levelled;
}

bool Draft::IsClear(int piece, const Body& body, int support) const {
  if (room_->is_plain()) return IsClearAsItIs(piece, body, support);
  const Body levelled = Levelled(piece, body, support);
  return IsClearAsItIs(piece, levelled, support) && KeepsToStructure(piece, levelled, support);
}

bool Draft::IsClearAsItIs(int piece, const Body& body, int support) const {
  if (!room_->Encloses(body) || body.box.high > room_->TopOver(body.box.rect)) return false;
  if (problem_->pieces[piece].IsRug()) return !Meets(body, kRug);
  if (support >= 0) {
    return !Meets(body, kSolid | kDoorway, [&](const Claim& claim) {
      return claim.owner < 0 || !RestsOn(support, claim.owner);
    });
  }
  return !Meets(body, kSolid | kDoorway | (problem_->pieces[piece].covers_window ? 0U : kDaylight) |
                          (support == kWall ? kOpening : 0U));
}

bool Draft::KeepsToStructure(int piece, const Body& body, int support) const {
  const Box& box = body.box;
  const Piece& self = problem_->pieces[piece];
  if (support != kFloor) {
    const auto is_under_it = [&](Mm x, Mm z) { return room_->LevelAt({x, z}, box.low) <= box.low; };
    const Rect r = box.rect.Grown(-1);
    return is_under_it(r.x0, r.z0) && is_under_it(r.x1, r.z0) && is_under_it(r.x0, r.z1) &&
           is_under_it(r.x1, r.z1);
  }
  const Feature* under = room_->FeatureAt(body.pose.at, box.low);
  if (under != nullptr && under->kind == Feature::Kind::kPool &&
      std::ranges::count(self.traits.zones, Traits::Area::kPool) == 0) {
    return false;
  }
  // A rug may lie at the end of stairs, but not in a zone that is kept clear, which has no bottom.
  const auto is_built = [&](const Claim& claim) {
    return claim.owner == kNone && (claim.layer == kSolid || claim.box.low < box.low);
  };
  return room_->LevelUnder(box.rect, box.low) &&
         !(self.IsRug() && Meets(body, kSolid | kDoorway, is_built));
}

bool Draft::SharesFloor(const Claim& claim, const Body& body) const {
  if (claim.shape < 0 && body.pose.tilt == 0) return true;
  const Rect& r = claim.box.rect;
  const Body other =
      claim.shape >= 0 ? shapes_[claim.shape] : Body({r.centre()}, {r.width(), 1, r.depth()});
  // Neighbours that stand flush overlap by what their corners were rounded by.
  const auto core = [](Mm side) { return std::max(side - 2 * kRounding, 2); };
  return SharedArea(Body(body.pose, {core(body.size.width), 1, core(body.size.depth)}), other) > 0;
}

void Draft::Reserve(const Body& space, Layer layer, int owner) {
  if (space.pose.tilt == 0 || !room_->is_slanted()) return Reserve({space.box, layer, owner});
  shapes_.push_back(space);
  Reserve({space.box, layer, owner, static_cast<int>(shapes_.size()) - 1});
}

void Draft::Put(int piece, const Body& body, int support) {
  placed_[piece] = {Levelled(piece, body, support), support};
  if (room_->is_slanted() && body.pose.tilt != 0 && support < 0 &&
      !problem_->pieces[piece].pinned) {
    StandOffSlantedWall(*room_, placed_[piece].body);
  }
  order_.push_back(piece);
  Reserve(placed_[piece].body, problem_->pieces[piece].IsRug() ? kRug : kSolid, piece);
}

void Draft::PutPinned() {
  for (int i = 0; i < std::ssize(problem_->pieces); ++i) {
    const Piece& piece = problem_->pieces[i];
    if (piece.pinned) Put(i, Body(*piece.pinned, piece.size), piece.support);
  }
}

bool Draft::Allows(const Link& link, int piece, const Body& body) const {
  if (link.object < 0) {
    // However high the floor or low the ceiling is there.
    if (link.label == Label::kOnTop && link.object != kWall &&
        link.object == problem_->pieces[piece].support) {
      return true;
    }
    // Its staff stand between it and the wall.
    if (link.object == kWall && link.is_hint() && link.label <= Label::kBehind &&
        problem_->pieces[piece].traits.staffed) {
      return true;
    }
    if (!is_rehearsal_) return link.HoldsIn(body, *room_);
    return link.object != kWall || link.label > Label::kFarFrom ||
           Holds(body, link.label, kWall, *room_);
  }
  const Room& scale = is_rehearsal_ ? problem_->rooms.smallest() : *room_;
  if (link.object == piece) {
    return !placed_[link.subject] || link.choices != kNone ||
           link.HoldsBetween(placed_[link.subject].body, body, scale);
  }
  if (link.label == Label::kOnTop && problem_->pieces[piece].support == link.object) return true;
  const auto holds_with = [&](int object) {
    return placed_[object] && link.HoldsBetween(body, placed_[object].body, scale);
  };
  if (holds_with(link.object)) return true;
  if (link.choices == kNone) return !placed_[link.object];
  return !placed_[link.object] || std::ranges::any_of(problem_->choices[link.choices], holds_with);
}

float Draft::Broken(int piece, const Body& body, bool with_wall) const {
  float broken = 0;
  for (const int index : problem_->pieces[piece].links) {
    const Link& link = problem_->links[index];
    const int other = link.Other(piece);
    if (other >= 0 ? !placed_[other]
                   : other == kWall && !with_wall && link.label <= Label::kBehind && !link.wall) {
      continue;
    }
    if (Allows(link, piece, body)) continue;
    if (link.asked && link.confidence > 0) {
      broken += link.is_hint() ? kAskedHintWeight : kAskedLinkWeight;
    } else {
      broken += link.is_hint() ? kHintWeight : 1 + link.confidence / 2;
    }
  }
  return broken;
}

Mm Draft::CeilingOver(int host, const Surface& surface) const {
  const Placed& base = placed_[host];
  if (surface.headroom > 0) return base.body.box.low + surface.y + surface.headroom;
  if (base.support < 0) return room_->height();
  // The host may itself stand under a board.
  const Body& below = placed_[base.support].body;
  Mm ceiling = room_->height();
  for (const Surface& board : problem_->pieces[base.support].surfaces) {
    if (std::abs(below.box.low + board.y - base.body.box.low) <= 2 * kTouch) {
      ceiling = std::min(ceiling, CeilingOver(base.support, board));
    }
  }
  return ceiling;
}

bool Draft::RestsOn(int piece, int host) const {
  while (piece >= 0 && piece != host) piece = placed_[piece].support;
  return piece == host;
}

}  // namespace diorama::placer
