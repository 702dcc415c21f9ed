#include <utility>

#include "absl/container/inlined_vector.h"
#include "services/placer/design/bond.h"
#include "services/placer/design/dressing.h"
#include "services/placer/design/slots.h"
#include "services/placer/problem/loads.h"

namespace diorama::placer {
namespace {

constexpr Mm kEdge = 35;           // Things keep this far from an edge, where there is room.
constexpr Mm kApart = 25;          // And from each other.
constexpr Mm kArmsLength = 620;    // From a table's edge to the back of a screen.
constexpr Mm kSettingDepth = 340;  // From the edge to what stands past a plate.
constexpr Mm kAtHand = 700;        // Someone this near a surface sits at it.
constexpr Mm kSnug = 15;           // Between things on a crowded surface.
constexpr Mm kStoredWidth = 150;   // Stock so wide is kept out of the way.
constexpr int kOtherHosts = 6;
constexpr int kHostsSought = 60;  // For what was asked for, and has no room where it belongs.
constexpr int kRandomSpots = 6;
constexpr int kMostTilt = 30;  // Degrees, for a loose thing.

constexpr int kLongestChain = 5;  // Of things side by side, that the first leaves room for.

// The side of its other end where the link puts `piece`, or kNone.
int SideOf(const Link& link, int piece) {
  const int side = link.label == Label::kInFrontOf                                    ? 0
                   : link.label == Label::kRightOf || link.label == Label::kInRowWith ? 1
                   : link.label == Label::kBehind                                     ? 2
                   : link.label == Label::kLeftOf                                     ? 3
                                                                                      : kNone;
  return side == kNone || link.subject == piece ? side : (side + 2) % 4;
}

// Whether its things may not all fit if each goes where it looks best. Those with ties of their own
// have set places, so a laid table never counts.
bool IsCrowded(const Problem& problem, int host) {
  const Piece& base = problem.pieces[host];
  const Rect& top = base.surfaces.front().rect;
  int64_t room = 0;
  for (const Surface& surface : base.surfaces) room += surface.rect.area();
  int64_t load = 0;
  int bulky = 0;
  for (const int index : base.links) {
    const Piece& guest = problem.pieces[problem.links[index].subject];
    if (guest.support != host) continue;
    if (guest.links.size() > 1) return false;
    load += AreaUsed(base.surfaces.front(), guest.size);
    // Two of these have no room once one is in the middle.
    bulky +=
        static_cast<int>(3 * guest.size.width > top.width() && 3 * guest.size.depth > top.depth());
  }
  return 3 * load > 2 * room || bulky > static_cast<int>(base.surfaces.size());
}

// One piece on one surface. Spots are in the host's frame.
class Setter {
 public:
  Setter(Interior& interior, int piece, int host, const Surface& surface, Random& random)
      : interior_(interior),
        piece_(piece),
        self_(interior.piece(piece)),
        host_(host),
        base_(interior.draft()[host].body),
        surface_(surface),
        random_(random),
        is_directed_(interior.problem().IsDirected(piece)) {}

  bool SetDown(bool may_break) {
    if (base_.box.low + surface_.y + self_.size.height >=
        interior_.draft().CeilingOver(host_, surface_))
      return false;
    may_break_ = may_break;
    if (!surface_.Takes(self_.size)) return interior_.piece(host_).is_box ? Overhang() : Stack();
    if (is_directed_ && !may_break && AsAsked()) return true;
    const bool is_untied = !is_directed_ && self_.links.size() == 1;
    if (is_untied && !self_.asked && IsCrowded(interior_.problem(), host_)) return FromCorner();
    for (const Mm apart : {kApart, 0}) {
      apart_ = apart;
      if (ByRelations() || InRow() || AtHome() || Anywhere()) return true;
    }
    return (is_untied ? FromCorner() : Packed()) || (self_.asked && Scan(surface_.rect.centre()));
  }

 private:
  // It first tries to leave room for those that are to be at its sides.
  bool AsAsked() {
    for (int side = 0; side < 4; ++side) margins_[side] = Reach(piece_, side, kLongestChain);
    const bool is_awaited = margins_ != std::array<Mm, 4>{};
    const std::optional<Point> part = AskedPart();
    const bool is_set = (part && (Try(*part, 0) || Scan(*part))) || ByRelations() ||
                        (is_awaited && (Try(Home(), 0) || Scan(Home())));
    margins_ = {};
    return is_set || (part && Scan(*part));
  }

  Point Home() const {
    const Rect& r = surface_.rect;
    const bool stands_back = interior_.problem().WantsWall(host_) && self_.size.height > 100;
    return {r.centre().x + (margins_[3] - margins_[1]) / 2,
            stands_back ? (3 * r.z0 + r.z1) / 4 : r.centre().z};
  }

  // Where on the top it is asked to be, if anywhere. Like things share a spot evenly.
  std::optional<Point> AskedPart() const {
    const Problem& problem = interior_.problem();
    const Rect& r = surface_.rect;
    std::optional<Point> at;
    for (const int index : self_.links) {
      const Link& link = problem.links[index];
      if (link.subject != piece_ || link.object != host_ || !link.Directs()) continue;
      if (!at)
        at = link.label == Label::kInMiddleOf
                 ? Point{0, self_.traits.has_front ? std::max(Home().z, -150) : 0}
                 : Home();
      if (link.label == Label::kLeftOf || link.label == Label::kInCorner)
        at->x = r.x0 + r.width() / 7;
      if (link.label == Label::kRightOf) at->x = r.x1 - r.width() / 7;
      if (link.label == Label::kInFrontOf) at->z = r.z1;
      if (link.label == Label::kBehind || link.label == Label::kInCorner) at->z = r.z0;
      for (const int i : interior_.piece(host_).links) {
        const Link& like = problem.links[i];
        if (like.label == link.label && like.object == host_ && like.subject != piece_ &&
            interior_.piece(like.subject).support == host_) {
          at->x += (interior_.draft()[like.subject] ? 1 : -1) *
                   (interior_.piece(like.subject).size.width + 2 * kApart) / 2;
        }
      }
    }
    return at;
  }

  // How far the things that are yet to be set at one side of `piece`, and past those, extend.
  Mm Reach(int piece, int side, int depth) const {
    const Problem& problem = interior_.problem();
    Mm reach = 0;
    for (const int index : problem.pieces[piece].links) {
      const Link& link = problem.links[index];
      const int other = link.Other(piece);
      if (depth == 0 || !link.asked || other < 0 || other == piece_ || interior_.draft()[other] ||
          problem.pieces[other].support != host_ || SideOf(link, other) != side) {
        continue;
      }
      reach += 2 * ExtentToward(problem.pieces[other].size, side) + kApart + 2 +
               Reach(other, side, depth - 1);
    }
    return std::min(reach, surface_.rect.width() + surface_.rect.depth());
  }

  // Tries spots all over the surface, from the nearest to `wanted`.
  bool Scan(Point wanted) {
    constexpr int kColumns = 12;
    constexpr int kRows = 6;
    const Rect& r = surface_.rect;
    std::array<Point, size_t{kColumns + 1} * (kRows + 1)> spots;
    for (int i = 0; Point & spot : spots) {
      spot = {r.x0 + r.width() * (i % (kColumns + 1)) / kColumns,
              r.z0 + r.depth() * (i / (kColumns + 1)) / kRows};
      ++i;
    }
    std::ranges::sort(spots, {}, [&](Point spot) {
      return std::pair(Squared(spot.x - wanted.x) + Squared(spot.z - wanted.z), spot);
    });
    return std::ranges::any_of(spots, [&](Point spot) { return Try(spot, 0); });
  }

  // A book lies squarely on another, though that has no surface of its whole size, and a bowl
  // nests in its like.
  bool Stack() {
    if (!self_.asked || surface_.headroom > 0 || self_.size.width > base_.size.width ||
        self_.size.depth > base_.size.depth) {
      return false;
    }
    const bool is_level = base_.size.height - surface_.y < 2 * kTouch;
    const bool nests = self_.size == base_.size && 2 * self_.size.height <= self_.size.width;
    const Pose pose{.y = is_level ? base_.box.high : base_.box.low + surface_.y + kTouch};
    return (is_level || nests) &&
           interior_.TryPut({piece_, Body(base_.pose.ToRoom(pose), self_.size), host_},
                            Ease::kTight);
  }

  bool ByRelations() {
    // A place at table, if it has one, comes before a loose relation to the centrepiece.
    const Link* seat = self_.asked ? interior_.problem().Find(piece_, Label::kInFrontOf) : nullptr;
    if (seat != nullptr && !seat->asked && By(*seat)) return true;
    return std::ranges::any_of(self_.links,
                               [&](int index) { return By(interior_.problem().links[index]); });
  }

  bool By(const Link& link) {
    const int partner = link.Other(piece_);
    if ((link.subject != piece_ && !link.Directs()) || partner < 0 || partner == host_ ||
        !interior_.draft()[partner] || link.label == Label::kFarFrom) {
      return false;
    }
    const Body& other = interior_.draft()[partner].body;
    const Body seen({base_.pose.ToLocal(other.pose.at), 0, (other.pose.turn - base_.pose.turn) & 3},
                    other.size);
    const Bond bond = BondOf(interior_.problem(), piece_, partner);
    return interior_.draft()[partner].support == host_ ? BySibling(seen, bond)
                                                       : ForUser(seen, bond);
  }

  // A plate lies at the near edge, and a screen stands at arm's length. Both face the seat.
  bool ForUser(const Body& seat, const Bond& bond) {
    if (!bond.in_front && !bond.faces) return Try(seat.pose.at, 0);
    const Point edge = surface_.rect.Clamp(seat.pose.at);
    const Point to = seat.pose.at - surface_.rect.centre();
    if (SquaredGap(seat.box.rect, surface_.rect) > Squared(kAtHand)) {
      const int turn = std::abs(to.x) > std::abs(to.z) ? (to.x > 0 ? 1 : 3) : (to.z > 0 ? 0 : 2);
      return Try(surface_.rect.centre(), 0) || Try(surface_.rect.centre(), turn);
    }
    const int turn = (seat.pose.turn + 2) % 4;
    const Point centre =
        edge + Forward(seat.pose.turn) * (bond.in_front ? 0 : kArmsLength - self_.size.depth / 2);
    const Point aside = Forward(turn + 1) * (self_.size.width / 2 + kApart);
    if (Try(centre, turn)) return true;
    // A glass finds its place past the plate.
    for (const Mm beyond : {0, kSettingDepth}) {
      const Point row = centre + Forward(seat.pose.turn) * beyond;
      for (const int steps : {1, -1, 2, -2, 3, -3}) {
        if (Try(row + aside * steps, turn)) return true;
      }
      if (!bond.in_front) break;
    }
    return false;
  }

  bool BySibling(const Body& other, const Bond& bond) {
    const auto at = [&](int side, Mm gap, Mm along) {
      const Pose pose = Beside(other, side, gap, along, bond.faces ? side + 2 : 0, self_.size);
      return Try(pose.at, pose.turn);
    };
    const Mm gap = bond.gap.value_or(kApart + 1);
    if (bond.IsInLine()) {
      const int side = bond.in_front ? 0 : 2;
      return at(side, 4 * gap, 0) || at(side, gap, 0) || at(side, 1, 0);
    }
    for (Mm out = 2 * kApart; bond.sides != 0 && out < kNextToGap; out += 2 * kApart) {
      for (const int side : {1, 3, 0, 2}) {
        if (bond.Allows(side) && (at(side, out, 0) || at(side, out - kApart + 1, 0))) return true;
      }
    }
    // Cutlery lies alongside a plate, and a glass stands past its shoulder.
    const Mm shoulder = (other.size.depth + self_.size.depth) / 2 - kApart;
    if (self_.size.height > 2 * other.size.height &&
        (at(1, gap, shoulder) || at(3, gap, -shoulder)))
      return true;
    for (Mm out = gap; out < gap + 4 * kEdge; out += kEdge + kApart) {
      if (at(1, out, 0) || at(3, out, 0)) return true;
    }
    return at(2, gap, 0) || at(0, gap, 0);
  }

  // Like things stand side by side, as books and bottles do.
  bool InRow() {
    if (self_.ordinal == 0 || self_.traits.loose || !interior_.draft()[piece_ - 1]) return false;
    const Placed& last = interior_.draft()[piece_ - 1];
    if (last.support != host_ || last.body.box.low != base_.box.low + surface_.y) return false;
    if (self_.size.width > 150 || !random_.Chance(0.75)) return false;
    const Point at = base_.pose.ToLocal(last.body.pose.at);
    const Mm step = (last.body.size.width + self_.size.width) / 2 + apart_ + 2;
    return Try({at.x + step, at.z}, 0) || Try({at.x - step, at.z}, 0);
  }

  // On a table, the middle. On anything with a back, along that: a showpiece or a lone thing in the
  // middle, and the rest toward the ends.
  bool AtHome() {
    const Rect& r = surface_.rect;
    const Piece& host = interior_.piece(host_);
    const bool has_back =
        host.traits.has_front || host.support == kWall || interior_.problem().WantsWall(host_);
    const bool is_shelf = surface_.headroom > 0;
    const auto guests = std::ranges::count_if(host.links, [&](int index) {
      return interior_.piece(interior_.problem().links[index].subject).support == host_;
    });
    const bool has_things_before_it = std::ranges::any_of(self_.links, [&](int index) {
      const Link& link = interior_.problem().links[index];
      return link.object == piece_ && link.label == Label::kInFrontOf &&
             interior_.piece(link.subject).support == host_;
    });
    Mm z = r.centre().z;
    if (has_things_before_it || (has_back && !is_shelf && self_.size.height > 100))
      z = (3 * r.z0 + z) / 4;
    if (has_things_before_it) z = r.z0;

    if (is_shelf) return Try({random_.Between(r.x0, r.x1), z}, 0);
    const bool is_showpiece =
        guests == 1 || has_things_before_it || 10 * self_.size.width > 4 * r.width();
    if ((is_showpiece || (!has_back && self_.size.height > 80)) &&
        (guests == 1 || r.width() > 600) && Try({r.centre().x, z}, 0)) {
      return true;
    }
    if (!has_back) return false;
    const Mm end = random_.Chance(0.5) ? r.x0 : r.x1;
    return (self_.size.height > 200 && (Try({end, z}, 0) || Try({r.x0 + r.x1 - end, z}, 0))) ||
           Try({random_.Between(r.x0, r.x1), z}, 0) || Try({random_.Between(r.x0, r.x1), z}, 0);
  }

  bool Anywhere() {
    const Rect& r = surface_.rect;
    for (int i = 0; i < kRandomSpots; ++i) {
      if (Try({random_.Between(r.x0, r.x1), random_.Between(r.z0, r.z1)}, 0)) return true;
    }
    return false;
  }

  // From the back left corner on, each close to those before it, which wastes the least room.
  bool FromCorner() {
    const Rect& r = surface_.rect;
    const Mm y = base_.box.low + surface_.y;
    absl::InlinedVector<Point, 32> corners = {r.corner()};
    interior_.draft().occupancy().Any(
        {base_.pose.ToRoom(r), y, y + self_.size.height}, kSolid, [&](const Claim& claim) {
          if (claim.owner < 0 || claim.box.low < y) return false;
          const Rect seen = SeenFrom(base_.pose, interior_.draft()[claim.owner].body).Grown(kSnug);
          corners.insert(corners.end(),
                         {{seen.x1, r.z0}, {seen.x1, seen.z0 + kSnug}, {seen.x0 + kSnug, seen.z1}});
          return false;
        });
    std::ranges::sort(corners, {}, [](Point at) { return std::pair(at.z, at.x); });
    corners.erase(std::ranges::unique(corners).begin(), corners.end());
    apart_ = 0;
    for (const int turn : {0, 1}) {
      const Point half{ExtentToward(self_.size, turn + 1), ExtentToward(self_.size, turn)};
      if (std::ranges::any_of(corners, [&](Point at) { return Try(at + half, turn); })) return true;
    }
    edge_ = 0;
    return Try({r.x1, r.z1}, 0) || Try({r.x0, r.z1}, 0);
  }

  // The last resort: from edge to edge, and turned if that helps.
  bool Packed() {
    constexpr int kSteps = 4;
    const Rect& r = surface_.rect;
    edge_ = 0;
    // Turning it round gains no room, and matters only to a relation.
    for (int turn = 0; turn < (self_.links.size() > 1 ? 4 : 2); ++turn) {
      for (int row = 0; row <= kSteps; row += 2) {
        for (int column = 0; column <= kSteps; ++column) {
          if (Try({r.x0 + r.width() * column / kSteps, r.z0 + r.depth() * row / kSteps}, turn))
            return true;
        }
      }
    }
    return false;
  }

  // A box may be larger than the box that it rests on.
  bool Overhang() {
    for (const int turn : {0, 1}) {
      const Body body(base_.pose.ToRoom(Pose{.y = base_.box.high, .turn = turn}), self_.size);
      const Mm forward = std::max(ExtentToward(self_.size, turn) - base_.size.depth / 2, 0);
      const Body flush(base_.pose.ToRoom(Pose{{0, forward}, base_.box.high, turn}), self_.size);
      for (const Body& option : {body, flush}) {
        if (Holds(option, Label::kOnTop, base_, interior_.room()) &&
            interior_.TryPut({piece_, option, host_}, Ease::kTight))
          return true;
      }
    }
    return false;
  }

  // Tries the spot on the surface that is nearest to `at`.
  bool Try(Point at, int turn) {
    Pose local{.y = base_.box.low + surface_.y, .turn = turn & 3};
    if (self_.traits.loose && apart_ > 0 && !is_directed_)
      local.tilt = static_cast<float>(random_.Between(-kMostTilt, kMostTilt));
    const Rect shape = Body(local, self_.size).box.rect;
    const Rect centres = surface_.rect.Grown(-shape.x1, -shape.z1);
    if (centres.width() < 0 || centres.depth() < 0) return false;
    const Mm edge = apart_ > 0 ? edge_ : edge_ / 4;
    const Rect spare{centres.x0 + margins_[3], centres.z0 + margins_[2], centres.x1 - margins_[1],
                     centres.z1 - margins_[0]};
    local.at = spare.Grown(-edge).Clamp(at);
    if (is_directed_) local.at = centres.Clamp(local.at);
    const Move move{piece_, Body(base_.pose.ToRoom(local), self_.size), host_};

    const Size& size = self_.size;
    const Body spaced(move.body.pose,
                      {size.width + 2 * apart_, size.height, size.depth + 2 * apart_});
    const auto crowds = [&](const Claim& claim) { return claim.box.low >= spaced.box.low; };
    if (interior_.draft().Meets(spaced, kSolid, crowds)) return false;
    return (may_break_ || KeepsRelations(move.body)) && interior_.TryPut(move, Ease::kTight);
  }

  bool KeepsRelations(const Body& body) const {
    return std::ranges::all_of(self_.links, [&](int index) {
      const Link& link = interior_.problem().links[index];
      return link.label == Label::kOnTop || interior_.draft().Allows(link, piece_, body);
    });
  }

  Interior& interior_;
  int piece_;
  const Piece& self_;
  int host_;
  Body base_;
  const Surface& surface_;
  Random& random_;
  bool is_directed_;
  std::array<Mm, 4> margins_{};  // What it leaves free at each side of the surface.
  bool may_break_ = false;
  Mm apart_ = kApart;
  Mm edge_ = kEdge;
};

// Shelving is filled all over. Elsewhere the main surface is used first.
bool SetDownOn(Interior& interior, int piece, int host, bool may_break, Random& random) {
  if (!interior.draft()[host]) return false;
  const std::vector<Surface>& surfaces = interior.piece(host).surfaces;
  const Piece& self = interior.piece(piece);
  const int count = static_cast<int>(surfaces.size());
  int first = 0;
  if (count >= 3 &&
      (interior.piece(host).size.height > 1150 || interior.piece(host).support == kWall) &&
      2 * surfaces[2].rect.area() > surfaces[0].rect.area()) {
    // A few of a kind share a board, and each kind starts on another.
    first = (piece - self.ordinal + self.ordinal / (self.size.width > 150 ? 1 : 3)) % count;
  }
  // Boxes and cans go on the board under a worktop, which is left free to work on.
  if (count == 2 && surfaces[1].headroom > 0 &&
      2 * surfaces[1].rect.area() > surfaces[0].rect.area() && self.traits.varied && !self.asked &&
      !self.given && self.links.size() == 1 && self.size.width >= kStoredWidth) {
    first = 1;
  }
  // What is asked to be beside another thing goes on its board.
  for (const int index : self.links) {
    const Link& link = interior.problem().links[index];
    const int other = link.Other(piece);
    if (!link.Directs() || other < 0 || interior.draft()[other].support != host) continue;
    const auto board = std::ranges::find(
        surfaces, interior.draft()[other].body.box.low - interior.draft()[host].body.box.low,
        &Surface::y);
    if (board != surfaces.end()) first = static_cast<int>(board - surfaces.begin());
  }
  for (int i = 0; i < count; ++i) {
    if (Setter(interior, piece, host, surfaces[(first + i) % count], random).SetDown(may_break))
      return true;
  }
  return false;
}

// Tyres have no surface, and yet one lies on another.
bool Pile(Interior& interior, int piece, int host) {
  const Piece& self = interior.piece(piece);
  const Placed& base = interior.draft()[host];
  if (!base || self.category != interior.piece(host).category || self.traits.has_front ||
      !interior.piece(host).surfaces.empty() ||
      std::abs(self.size.width - base.body.size.width) > self.size.width / 6) {
    return false;
  }
  const Body body(base.body.pose.ToRoom(Pose{.y = base.body.box.high}), self.size);
  return interior.TryPut({piece, body, host}, Ease::kTight);
}

// What was asked for is in the room even where its host has no place for it: on what holds the
// host, or else on the floor by that.
void SetDownNear(Interior& interior, int piece, int host, Random& random) {
  if (Pile(interior, piece, host)) return;
  while (interior.draft()[host].support >= 0) {
    host = interior.draft()[host].support;
    if (SetDownOn(interior, piece, host, true, random)) return;
  }
  const Piece& self = interior.piece(piece);
  const auto put = [&](const Pose& pose) {
    return interior.TryPut({piece, Body(pose, self.size), kFloor}, Ease::kTight);
  };
  const int count = static_cast<int>(interior.problem().pieces.size());
  const bool is_stated = !interior.problem().FindSupport(piece)->is_hint() &&
                         interior.problem().FindSupport(piece)->asked;
  for (int other = 0; other < std::min(count, kHostsSought) && !is_stated && self.traits.raised;
       ++other) {
    const bool is_furniture = interior.needs(other).is_furniture;
    if (is_furniture && SetDownOn(interior, piece, other, true, random)) return;
  }
  for (int i = 0; i < std::min(count, kHostsSought); ++i) {
    const int other = (host + i) % count;
    const int support = interior.draft()[other].support;
    if ((support == kFloor || support == kWall) &&
        Slots(self, {.next_to = true}, interior.piece(other), interior.draft()[other].body)
            .ForEachOther(put))
      return;
  }
}

}  // namespace

void SetDown(Interior& interior, int piece, bool tries_other_hosts, Random& random) {
  const int host = interior.piece(piece).support;
  if (SetDownOn(interior, piece, host, false, random)) return;
  const Link* link = interior.problem().Find(piece, Label::kOnTop, host);
  if (link->choices != kNone && tries_other_hosts) {
    const std::vector<int>& others = interior.problem().choices[link->choices];
    const int count = static_cast<int>(others.size());
    for (int i = 0, first = random.Below(count); i < std::min(count, kOtherHosts); ++i) {
      const int other = others[(first + i) % count];
      if (other != host && SetDownOn(interior, piece, other, false, random)) return;
    }
  }
  if (interior.piece(piece).links.size() > 1) SetDownOn(interior, piece, host, true, random);
  if (interior.piece(piece).asked && !interior.draft()[piece])
    SetDownNear(interior, piece, host, random);
}

}  // namespace diorama::placer
