#include "services/placer/condition/shifter.h"

#include "services/placer/space/obstacles.h"

namespace diorama::placer {
namespace {

constexpr Mm kFacingRoom = 330;  // A front that is nearer to a wall than this faces it.
constexpr Mm kUseDepth = 450;
constexpr Mm kWay = 700;  // Between doors and stairs.
constexpr Mm kSkirting = 8;
constexpr Mm kRounding = 3;
constexpr float kFullTilt = 20;  // Degrees, at which a quarter of an upright box's side is air.

Body Before(const Body& user, Mm length) {
  return {user.pose.ToRoom(Pose{{0, (user.size.depth + length) / 2}, user.pose.y + kStepHeight}),
          {user.size.width, kHeadHeight, length}};
}

}  // namespace

Shifter::Shifter(const Problem& problem, const Solution& solution, std::vector<Profile> profiles,
                 bool is_orderly, bool is_used)
    : problem_(problem),
      bare_(problem),
      placed_(solution.placed),
      lies_(placed_.size()),
      profiles_(std::move(profiles)),
      guests_(placed_.size()),
      is_held_(placed_.size()),
      is_shifting_(placed_.size()),
      guarded_of_(placed_.size()) {
  bare_.Reset(*solution.room);
  has_ways_ =
      room().doors().size() + room().ground().landings.size() > 1 || room().plan().way_width > 0;
  claims_.Reset(room().bounds());
  for (int i = 0; i < size(); ++i) {
    const Placed& it = placed_[i];
    if (!it) continue;
    Record({i, it.body, it.support, {}}, kNone);
    const Traits& traits = piece(i).traits;
    if (piece(i).pinned || piece(i).is_prop || traits.fixed) Hold(i);
    if (is_used && it.support == kFloor && traits.has_front && !traits.tucks) {
      claims_.Add({Before(it.body, kUseDepth).box, kUse, i});
    }
  }
  for (const Link& link : problem.links) {
    if (link.asked || (!link.is_hint() && (is_orderly || piece(link.subject).given))) Guard(link);
  }
}

void Shifter::Guard(const Link& link) {
  const int partner = KeptWith(problem_, room(), placed_, link);
  if (partner == kNone) return;
  for (const int end : {link.subject, partner}) {
    if (end >= 0) guarded_of_[end].push_back(static_cast<int>(guarded_.size()));
  }
  Link& guarded = guarded_.emplace_back(link);
  guarded.object = partner;
  guarded.choices = kNone;
}

const Profile& Shifter::profile(int piece) const {
  static const auto* const kWhole = new Profile;
  return lies_[piece].is_upright() ? profiles_[piece] : *kWhole;
}

std::vector<int> Shifter::LoadOf(int piece) const {
  std::vector<int> load = guests_[piece];
  for (size_t i = 0; i < load.size(); ++i) {
    const std::vector<int>& more = guests_[load[i]];
    load.insert(load.end(), more.begin(), more.end());
  }
  std::ranges::reverse(load);
  return load;
}

bool Shifter::IsMovable(int piece) const {
  return placed_[piece] && !is_held_[piece] &&
         std::ranges::all_of(guests_[piece], [&](int guest) { return IsMovable(guest); });
}

std::vector<int> Shifter::Within(const Box& box) const {
  std::vector<int> found;
  claims_.Any(box, kSolid | kRug, [&](const Claim& claim) {
    const Placed& it = placed_[claim.owner];
    if (it && it.body.box.Overlaps(box)) found.push_back(claim.owner);
    return false;
  });
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

Mm Shifter::FloorOf(int piece) const {
  const Pose& pose = placed_[piece].body.pose;
  return room().LevelAt(pose.at, pose.y);
}

void Shifter::Set(const Shift& shift) {
  placed_[shift.piece] = {shift.body, shift.support};
  lies_[shift.piece] = shift.lie;
}

void Shifter::Record(const Shift& shift, int former_support) {
  claims_.Add({shift.body.box, piece(shift.piece).IsRug() ? kRug : kSolid, shift.piece});
  if (shift.support == former_support) return;
  if (former_support >= 0) std::erase(guests_[former_support], shift.piece);
  if (shift.support >= 0) guests_[shift.support].push_back(shift.piece);
}

Shift Shifter::Lift(int piece) {
  const Shift was{piece, placed_[piece].body, placed_[piece].support, lies_[piece]};
  if (was.support >= 0) std::erase(guests_[was.support], piece);
  placed_[piece].support = kNone;
  return was;
}

void Shifter::PutBack(const Shift& shift) {
  const int support = placed_[shift.piece].support;
  Set(shift);
  Record(shift, support);
  is_surveyed_ = false;
}

bool Shifter::RestsOn(int piece, int host) const {
  while (piece >= 0 && piece != host) piece = placed_[piece].support;
  return piece == host;
}

bool Shifter::FitsRoom(const Shift& shift) const {
  Body body = shift.body;
  if (shift.support != kFloor) return bare_.IsClear(shift.piece, body, shift.support);
  const Piece& self = piece(shift.piece);
  const Mm level = room().LevelAt(body.pose.at, body.pose.y);
  if (body.pose.y < level || body.pose.y > level + kRugHeight) return false;
  const Mm margin = room().is_slanted() ? 2 * kSkirting : 0;
  // Nothing is left in a doorway, however flat.
  body = Body(body.pose, {body.size.width + margin, std::max(body.size.height, 2 * kStepHeight),
                          body.size.depth + margin});
  return bare_.IsClear(shift.piece, body, kFloor) &&
         (!self.traits.has_front || !shift.lie.is_upright() ||
          room().Encloses(Before(body, kFacingRoom)));
}

bool Shifter::MeetsOthers(const Shift& shift, const Body& former) const {
  const bool is_rug = piece(shift.piece).IsRug();
  const Box& box = shift.body.box;
  return claims_.Any(box, is_rug ? kRug : kSolid | kUse, [&](const Claim& claim) {
    const int other = claim.owner;
    if (is_shifting_[other] || !placed_[other]) return false;
    if (claim.layer == kUse) {
      return shift.support == kFloor && !piece(shift.piece).traits.tucks &&
             !claim.box.Overlaps(former.box);
    }
    return !RestsOn(shift.piece, other) &&
           Intersect(shift.body, profile(shift.piece), placed_[other].body, profile(other));
  });
}

bool Shifter::KeepsRelations(int piece) const {
  return std::ranges::all_of(guarded_of_[piece], [&](int link) {
    return KeptWith(problem_, room(), placed_, guarded_[link]) != kNone;
  });
}

bool Shifter::IsOnGallery(const Body& body) const {
  return room().LevelAt(body.pose.at, body.pose.y) != room().LevelAt(body.pose.at);
}

void Shifter::AddForWalker(int index) {
  const auto blocks = [&](int it) {
    const Box& box = placed_[it].body.box;
    return box.high - FloorOf(it) > kStepHeight - kRounding && box.low - FloorOf(it) < kHeadroom;
  };
  const auto& [body, support] = placed_[index];
  const Rect& rect = body.box.rect;
  const bool is_obstacle = blocks(index) && !(support >= 0 && blocks(support) &&
                                              placed_[support].body.box.rect.Contains(rect));
  if (is_obstacle) AddObstacles(room(), body, obstacles_);
  if (!piece(index).is_prop && !(is_obstacle && support == kFloor)) return;
  // The corners of a tilted thing's upright box are air.
  const float air = std::min(std::abs(body.pose.tilt) / kFullTilt, 1.0F) / 4;
  targets_.push_back(
      rect.Grown(-static_cast<Mm>(air * static_cast<float>(std::min(rect.width(), rect.depth())))));
}

void Shifter::Survey() {
  is_surveyed_ = true;
  for (const bool on_gallery : {false, true}) {
    if (on_gallery && room().gallery().barriers.empty()) return;
    obstacles_.clear();
    targets_.clear();
    for (int i = 0; i < size(); ++i) {
      if (placed_[i] && IsOnGallery(placed_[i].body) == on_gallery) AddForWalker(i);
    }
    WalkGrid& walk = on_gallery ? gallery_walk_ : walk_;
    walk.Reset(room(), on_gallery ? room().gallery() : room().ground(), obstacles_);
    for (const Rect& target : targets_) walk.TryAdd({}, {&target, 1});
    if (!has_ways_ || on_gallery) continue;
    ResetWays(room(), obstacles_, kWay, ways_);
    if (room().plan().way_width == 0) continue;
    for (const Rect& target : targets_) ways_.TryAdd({}, {&target, 1});
  }
}

bool Shifter::LetsWalkerBy(std::span<const Shift> shifts) {
  obstacles_.clear();
  targets_.clear();
  for (const Shift& shift : shifts) AddForWalker(shift.piece);
  if (obstacles_.empty()) return true;
  const bool on_gallery = IsOnGallery(shifts.front().body);
  const bool narrows_ways = has_ways_ && !on_gallery;
  if (narrows_ways && !ways_.TryAdd(obstacles_, {})) return false;
  if ((on_gallery ? gallery_walk_ : walk_).TryAdd(obstacles_, targets_)) return true;
  if (narrows_ways) ways_.Undo();
  return false;
}

bool Shifter::Try(std::span<const Shift> shifts) {
  if (!std::ranges::all_of(shifts, [&](const Shift& shift) { return FitsRoom(shift); })) {
    return false;
  }
  if (!is_surveyed_) Survey();
  std::vector<Shift> former;
  former.reserve(shifts.size());
  for (const Shift& shift : shifts) {
    const int it = shift.piece;
    former.push_back({it, placed_[it].body, placed_[it].support, lies_[it]});
    is_shifting_[it] = true;
    Set(shift);
  }
  bool fits = true;
  for (size_t i = 0; fits && i < shifts.size(); ++i) {
    fits = !MeetsOthers(shifts[i], former[i].body) && KeepsRelations(shifts[i].piece);
  }
  fits = fits && LetsWalkerBy(shifts);
  for (size_t i = 0; i < shifts.size(); ++i) {
    is_shifting_[shifts[i].piece] = false;
    if (fits) {
      Record(shifts[i], former[i].support);
    } else {
      Set(former[i]);
    }
  }
  return fits;
}

bool Shifter::TryCarry(std::span<const int> pieces, const Pose& from, const Pose& to) {
  std::vector<Shift> shifts;
  const double turn = to.yaw() - from.yaw();
  const auto carry = [&](int it) {
    const Body& body = placed_[it].body;
    // With no turn, nothing is rounded.
    const Point at =
        turn == 0 ? body.pose.at + to.at - from.at : to.ToRoom(from.ToLocal(body.pose.at));
    shifts.push_back({it, Body(Pose::At(at, body.pose.y, body.pose.yaw() + turn), body.size),
                      placed_[it].support, lies_[it]});
  };
  for (const int it : pieces) {
    carry(it);
    for (const int guest : LoadOf(it)) carry(guest);
  }
  return Try(shifts);
}

}  // namespace diorama::placer
