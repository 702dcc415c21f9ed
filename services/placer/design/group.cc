#include "services/placer/design/group.h"

#include "services/placer/design/bond.h"

namespace diorama::placer {
namespace {

constexpr int64_t kFreeStanding = 900'000;  // mm² of footprint, from which a thing stands alone.
constexpr int kAudience = 3;                // So many who face a thing make it a focus.
constexpr float kFocusProminence = 2;       // A counter has it too, to face whoever enters.

int CountAudience(const Problem& problem, const Followings& followings, int piece) {
  return static_cast<int>(std::ranges::count_if(problem.pieces[piece].links, [&](int index) {
    const Link& link = problem.links[index];
    return link.object == piece && link.label == Label::kFaces &&
           problem.pieces[link.subject].support == kFloor &&
           followings.leader[link.subject] != piece;
  }));
}

Stance StanceOf(const Problem& problem, const Followings& followings, int root) {
  const Piece& piece = problem.pieces[root];
  if (problem.WantsWall(root)) return Stance::kOnWall;
  if (problem.Find(root, Label::kInMiddleOf, kFloor) != nullptr) return Stance::kOpen;
  const bool keeps_off_wall = problem.Find(root, Label::kFarFrom, kWall) != nullptr ||
                              piece.verge > 0 || problem.Find(root, Label::kFaces) != nullptr;
  if (piece.traits.staffed && !keeps_off_wall && !piece.grows && piece.traits.zones.empty())
    return Stance::kByWall;
  const auto needs_floor = [&](int follower) {
    const Bond bond = BondOf(problem, follower, root);
    return bond.behind || (bond.faces && !bond.in_front);
  };
  const bool is_repeat = piece.traits.joins || piece.IsRug() ||
                         (piece.grows && !piece.traits.loose && !piece.traits.corner);
  const bool is_island = piece.size.footprint() >= kFreeStanding && !piece.traits.corner &&
                         (piece.size.height <= kTallFurniture || !piece.traits.zones.empty());
  const bool stands_free = keeps_off_wall || is_repeat || is_island ||
                           std::ranges::any_of(followings.followers[root], needs_floor);
  return stands_free ? Stance::kOpen : Stance::kByWall;
}

// Tall, wide things hide the room if their backs are to the viewer, and carry it if they are not.
float ProminenceOf(const Interior& interior, int piece) {
  const Size& size = interior.piece(piece).size;
  const Needs& needs = interior.needs(piece);
  const Mm top = needs.needs_wall_above ? kHeadHeight : needs.y + size.height;
  const float height = std::clamp(static_cast<float>(top - 600) / 600, 0.1F, 2.4F);
  const float width = std::clamp(static_cast<float>(size.width) / 900, 0.4F, 1.5F);
  const auto importance = static_cast<float>(interior.piece(piece).importance);
  return (height + (importance >= 1 ? 0.5F : 0)) * width * (needs.y > 0 ? 1.5F : 1);
}

void SeatAll(Interior& rehearsal, const Followings& followings, const std::vector<int>& all,
             bool only_asked) {
  for (const int member : all) {
    if (rehearsal.draft()[member]) {
      SeatFollowers(rehearsal, followings, member, Ease::kTouching, only_asked);
    }
  }
}

// Adds to a group of the root alone the rest of `all` as they stand, those asked for first.
Group Gather(const Interior& rehearsal, const Followings& followings, std::vector<int> all,
             Group group) {
  const Problem& problem = rehearsal.problem();
  const Point origin = rehearsal.draft()[group.root()].body.pose.at;
  const auto holds_asked = [&](int member) {
    return std::ranges::any_of(followings.Of(member),
                               [&](int it) { return problem.pieces[it].asked; });
  };
  std::erase_if(all, [&](int member) { return !rehearsal.draft()[member]; });
  group.asked =
      static_cast<int>(std::ranges::stable_partition(all, holds_asked).begin() - all.begin());
  for (const int member : std::span(all).subspan(1)) {
    const Body& body = rehearsal.draft()[member].body;
    Pose pose = body.pose;
    pose.at = pose.at - origin;
    Rect own = body.box.rect.Moved(origin * -1);
    // Staff get past each other's chairs.
    if (rehearsal.needs(group.root()).staff > 0 && own.z1 < 0) own.z0 -= kWalkway;
    const Rect bounds = Union(group.bounds(), own);
    group.members.push_back({member, pose, bounds});
    group.is_focus |= CountAudience(problem, followings, member) >= kAudience;
    if (rehearsal.needs(member).staff > 0)
      group.prominence = std::max(group.prominence, kFocusProminence);
    const unsigned sides = BondOf(problem, member, followings.leader[member]).sides;
    group.is_handed |= sides == kLeft || sides == kRight;
  }
  return group;
}

}  // namespace

Group SoloGroup(const Interior& interior, const Followings& followings, int piece) {
  const Pose pose{.y = interior.needs(piece).y};
  const Mm staff = interior.needs(piece).staff;
  Rect bounds = Body(pose, interior.piece(piece).size).box.rect;
  bounds.z0 -= staff;
  Group group{.members = {{piece, pose, bounds}},
              .stance = StanceOf(interior.problem(), followings, piece),
              .is_focus = CountAudience(interior.problem(), followings, piece) >= kAudience};
  group.asked = static_cast<int>(interior.piece(piece).asked);
  group.prominence =
      ProminenceOf(interior, piece) + (group.is_focus || staff > 0 ? kFocusProminence : 0);
  return group;
}

Group ArrangeGroup(Interior& rehearsal, const BuiltRoom& stage, const Followings& followings,
                   int root) {
  Group solo = SoloGroup(rehearsal, followings, root);
  if (followings.followers[root].empty()) return solo;
  const Problem& problem = rehearsal.problem();
  const std::vector<int> all = followings.Of(root);
  const auto is_asked = [&](int piece) { return problem.pieces[piece].asked; };
  const Size& size = problem.pieces[root].size;
  const Wall& wall = stage.walls().front();

  // What is asked into a corner goes right into it, unless its followers need both of its sides.
  const bool is_cornered = problem.Find(root, Label::kInCorner, kFloor) != nullptr;
  const std::array<Mm, 3> alongs = {size.width / 2, wall.length - size.width / 2, wall.length / 2};
  std::optional<Group> best;
  for (const Mm along : std::span(alongs).last(is_cornered ? 3 : 1)) {
    Pose origin = wall.Backing(along, rehearsal.needs(root).y, size);
    if (solo.stance == Stance::kOpen || rehearsal.needs(root).staff > 0)
      origin.at = stage.bounds().centre();
    for (const bool asked_first : {false, true}) {
      rehearsal.Reset(stage, /*is_rehearsal=*/true);
      if (!rehearsal.TryPut({root, Body(origin, size), problem.pieces[root].support},
                            Ease::kTouching)) {
        return solo;
      }
      if (asked_first) SeatAll(rehearsal, followings, all, true);
      SeatAll(rehearsal, followings, all, false);
      Group group = Gather(rehearsal, followings, all, solo);
      if (std::ranges::all_of(all,
                              [&](int it) { return !is_asked(it) || rehearsal.draft()[it]; })) {
        return group;
      }
      if (!best || group.asked > best->asked) best = std::move(group);
    }
  }
  return *std::move(best);
}

float BrokenBy(const Interior& interior, const Group& group, int count, const Stand& stand,
               bool with_wall) {
  float broken = 0;
  for (const Member& member : std::span(group.members).first(count)) {
    const Body body(stand.PoseOf(member), interior.piece(member.piece).size);
    broken += interior.draft().Broken(member.piece, body, with_wall);
  }
  return broken;
}

bool AddMoves(const Interior& interior, const Group& group, int count, const Stand& stand,
              Ease ease, Moves& moves) {
  const size_t before = moves.size();
  for (const Member& member : std::span(group.members).first(count)) {
    const Piece& piece = interior.piece(member.piece);
    moves.push_back({member.piece, Body(stand.PoseOf(member), piece.size), piece.support});
    if (!interior.Fits(moves.back(), ease)) {
      moves.resize(before);
      return false;
    }
  }
  return true;
}

bool TryStand(Interior& interior, const Group& group, int count, const Stand& stand, Ease ease) {
  Moves moves;
  return AddMoves(interior, group, count, stand, ease, moves) && interior.Put(moves);
}

}  // namespace diorama::placer
