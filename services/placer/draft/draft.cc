#include "services/placer/draft/draft.h"

#include "services/placer/problem/openings.h"

namespace diorama::placer {
namespace {

constexpr Mm kFrame = 90;  // Around a door or window, where nothing hangs.
constexpr float kHintWeight = 0.5F;

}  // namespace

void Draft::Reset(const Room& room, bool is_rehearsal) {
  room_ = &room;
  is_rehearsal_ = is_rehearsal;
  for (const int piece : order_) placed_[piece].support = kNone;
  order_.clear();
  occupancy_.Reset(room.bounds());

  const auto reserve_frame = [&](const Body& opening) {
    const Mm half = opening.size.width / 2 + kFrame;
    const Rect rect = opening.pose.ToRoom(Rect{-half, 0, half, kFrame});
    Reserve({{rect, opening.box.low - kFrame / 2, opening.box.high + kFrame}, kOpening, kNone});
  };
  for (const Opening& door : room.doors()) {
    Reserve({DoorwayOf(door), kDoorway, kDoor});
    reserve_frame(door.body);
  }
  for (const Opening& window : room.windows()) {
    Reserve({DaylightOf(window), kDaylight, kWindow});
    reserve_frame(window.body);
  }
}

bool Draft::IsClear(int piece, const Body& body, int support) const {
  if (!room_->Contains(body.box.rect) || body.box.high > room_->height()) return false;
  if (problem_.pieces[piece].IsRug()) return !occupancy_.Any(body.box, kRug);
  if (support >= 0) {
    return !occupancy_.Any(body.box, kSolid | kDoorway, [&](const Claim& claim) {
      return claim.owner < 0 || !RestsOn(support, claim.owner);
    });
  }
  return !occupancy_.Any(body.box,
                         kSolid | kDoorway | kDaylight | (support == kWall ? kOpening : 0U));
}

void Draft::Put(int piece, const Body& body, int support) {
  placed_[piece] = {body, support};
  order_.push_back(piece);
  Reserve({body.box, problem_.pieces[piece].IsRug() ? kRug : kSolid, piece});
}

void Draft::PutPinned() {
  for (int i = 0; i < std::ssize(problem_.pieces); ++i) {
    const Piece& piece = problem_.pieces[i];
    if (piece.pinned) Put(i, Body(*piece.pinned, piece.size), piece.support);
  }
}

bool Draft::Allows(const Link& link, int piece, const Body& body) const {
  if (link.object < 0) {
    const bool counts = !is_rehearsal_ || (link.object == kWall && link.label != Label::kFaces);
    return !counts || Holds(body, link.label, link.object, *room_);
  }
  const Room& scale = is_rehearsal_ ? problem_.rooms.front().room : *room_;
  if (link.object == piece) {
    return !placed_[link.subject] || link.choices != kNone ||
           Holds(placed_[link.subject].body, link.label, body, scale);
  }
  if (link.label == Label::kOnTop && problem_.pieces[piece].support == link.object) return true;
  const auto holds_with = [&](int object) {
    return placed_[object] && Holds(body, link.label, placed_[object].body, scale);
  };
  if (holds_with(link.object)) return true;
  if (link.choices == kNone) return !placed_[link.object];
  return !placed_[link.object] || std::ranges::any_of(problem_.choices[link.choices], holds_with);
}

float Draft::Broken(int piece, const Body& body, bool with_wall) const {
  float broken = 0;
  for (const int index : problem_.pieces[piece].links) {
    const Link& link = problem_.links[index];
    const int other = link.Other(piece);
    if (other >= 0 ? !placed_[other]
                   : other == kWall && !with_wall && link.label <= Label::kBehind) {
      continue;
    }
    if (!Allows(link, piece, body))
      broken += link.is_hint() ? kHintWeight : 1 + link.confidence / 2;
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
  for (const Surface& board : problem_.pieces[base.support].surfaces) {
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
