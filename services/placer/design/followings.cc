#include "services/placer/design/followings.h"

#include <tuple>

#include "services/placer/design/slots.h"

namespace diorama::placer {
namespace {

constexpr int kDeepest = 8;                   // Longer chains are too stiff to move as one.
constexpr int kAskedLead = 20;                // Over any closeness.
constexpr int64_t kSmallFootprint = 450'000;  // mm². What is larger and near keeps its own place.
constexpr Mm kConversation = 1500;            // Between seats that face each other.
constexpr float kAxisAppeal = 0.2F;           // Seats leave open the view along a group's axis.

int Closeness(const Bond& bond) {
  return 4 * static_cast<int>(bond.IsSeat()) + 2 * static_cast<int>(bond.IsInLine()) +
         static_cast<int>(bond.next_to || bond.abreast);
}

// What has a table before it, and no other tie to that, is drawn up to it like a seat.
Bond FollowingBond(const Problem& problem, int piece, int leader) {
  const Bond bond = BondOf(problem, piece, leader);
  if (bond.asked && !bond.IsNear()) {
    return {.in_front = true, .faces = true, .asked = true, .gap = kConversation};
  }
  if (bond.IsInLine() || !BondOf(problem, leader, piece).in_front) return bond;
  return {.next_to = true, .faces = true, .asked = bond.asked, .gap = bond.gap};
}

// Its place is a spot of the room, so others come to it.
bool HasOwnSpot(const Problem& problem, int piece) {
  return problem.pieces[piece].asked && problem.FindLink(piece, [](const Link& link) {
    return link.Anchors() && link.label >= Label::kInMiddleOf;
  }) != nullptr;
}

// Like seats that are asked to face one thing, or to be across from it, stand side by side.
bool SharesView(const Problem& problem, const Link& link) {
  const auto views = [](const Link& it) {
    return it.asked && (it.label == Label::kFaces || it.label == Label::kAcrossFrom);
  };
  const Piece& self = problem.pieces[link.subject];
  return views(link) && problem.pieces[link.object].traits.has_front &&
         !problem.IsAnchored(link.subject) && problem.FindLink(link.object, [&](const Link& it) {
           return views(it) && it.object == link.object && it.subject != link.subject &&
                  problem.pieces[it.subject].category == self.category;
         }) != nullptr;
}

bool CanFollow(const Problem& problem, const std::vector<Needs>& needs,
               const Followings& followings, int piece, int leader) {
  const Piece& self = problem.pieces[piece];
  if (self.pinned || self.support != kFloor || followings.leader[piece] != kNone) return false;
  // The order of a run is open, so what is next to one of its kind finds a place by it afterwards.
  const Bond bond = FollowingBond(problem, piece, leader);
  if (HasOwnSpot(problem, piece) || (bond.nearby && self.size.footprint() > kSmallFootprint)) {
    return false;
  }
  if (problem.IsAnchored(piece) && (!bond.asked || bond.nearby)) return false;
  const bool fits_before_it =
      bond.IsInLine() && self.size.width <= problem.pieces[leader].size.width && !self.traits.joins;
  if (needs[piece].run != kNone || (needs[leader].run != kNone && !fits_before_it)) return false;

  bool flanks_wall = !bond.faces && !bond.IsInLine();
  int root = leader;
  for (int depth = 0; followings.leader[root] != kNone; ++depth) {
    if (depth == kDeepest) return false;
    flanks_wall &= problem.WantsWall(root);
    root = followings.leader[root];
  }
  flanks_wall &= problem.WantsWall(root) || problem.pieces[root].pinned.has_value();
  return root != piece && bond.IsNear() && (flanks_wall || !problem.WantsWall(piece));
}

// Whether the link's object should follow its subject: the smaller follows the larger, and what
// stands free follows what is behind it on the wall.
bool RunsBackward(const Problem& problem, const Link& link) {
  const Piece& subject = problem.pieces[link.subject];
  const Piece& object = problem.pieces[link.object];
  if (subject.pinned) return true;
  if (HasOwnSpot(problem, link.subject)) return true;
  if (BondOf(problem, link.subject, link.object).faces) return false;
  if (link.label == Label::kBehind) {
    return problem.WantsWall(link.subject) && !problem.WantsWall(link.object);
  }
  if (link.asked && link.label != Label::kInFrontOf && object.support == kFloor &&
      problem.WantsWall(link.subject) && !problem.WantsWall(link.object)) {
    return true;
  }
  return (link.label == Label::kNextTo || link.label == Label::kNear) &&
         subject.owner != link.object && object.owner < 0 && object.support == kFloor &&
         2 * subject.size.footprint() > 3 * object.size.footprint();
}

}  // namespace

std::vector<int> Followings::Of(int root) const {
  std::vector<int> all = {root};
  for (size_t i = 0; i < all.size(); ++i) {
    all.insert(all.end(), followers[all[i]].begin(), followers[all[i]].end());
  }
  return all;
}

Followings FindFollowers(const Problem& problem, const std::vector<Needs>& needs) {
  std::vector<std::tuple<int, int, int, int>> offers;  // -closeness, order, follower, leader
  for (const Link& link : problem.links) {
    if (link.object < 0 || !(IsBeside(link.label) || SharesView(problem, link))) continue;
    if (!needs[link.subject].is_furniture || !needs[link.object].is_furniture) continue;
    const auto offer = [&](int piece, int leader, int handicap) {
      offers.emplace_back(
          handicap - (link.asked ? kAskedLead : 0) - Closeness(BondOf(problem, piece, leader)),
          offers.size(), piece, leader);
    };
    const bool backward = IsBeside(link.label) && RunsBackward(problem, link);
    if (backward) offer(link.object, link.subject, 0);
    offer(link.subject, link.object, backward ? 10 : 0);
    // What is asked to be by two things can follow only one, so the other follows it.
    if (link.asked && !backward && IsBeside(link.label) && link.label != Label::kInFrontOf) {
      offer(link.object, link.subject, kAskedLead / 2);
    }
  }
  std::ranges::sort(offers);

  Followings followings{std::vector<int>(needs.size(), kNone),
                        std::vector<std::vector<int>>(needs.size())};
  const auto follow = [&](int piece, int leader) {
    if (!CanFollow(problem, needs, followings, piece, leader)) return;
    followings.leader[piece] = leader;
    followings.followers[leader].push_back(piece);
  };
  for (const auto& [closeness, order, piece, leader] : offers) follow(piece, leader);
  // A table between two sofas can follow only one, so the other follows it.
  for (const Link& link : problem.links) {
    if (link.label == Label::kInFrontOf && link.object >= 0 && link.choices == kNone &&
        needs[link.object].is_furniture && followings.leader[link.subject] != kNone) {
      follow(link.object, link.subject);
    }
  }
  for (int leader = 0; leader < std::ssize(needs); ++leader) {
    std::ranges::stable_sort(followings.followers[leader], {}, [&](int piece) {
      const Piece& follower = problem.pieces[piece];
      const Bond bond = FollowingBond(problem, piece, leader);
      // A nightstand stays by the bed, and the wardrobe that is asked beside the bed goes past it.
      const bool is_outer = bond.asked && !bond.faces && !bond.IsInLine() &&
                            follower.size.footprint() > kSmallFootprint / 2;
      // What is next to both the leader and a larger follower goes between them.
      const bool is_between = bond.asked && problem.FindLink(piece, [&](const Link& link) {
        return link.asked && link.subject == piece && link.label == Label::kNextTo &&
               link.object >= 0 && followings.leader[link.object] == leader &&
               problem.pieces[link.object].size.footprint() > follower.size.footprint();
      }) != nullptr;
      return std::tuple<int, bool, bool, bool, bool, int64_t, const std::string&>(
          -Closeness(bond), bond.faces && bond.sides == 0, !is_between, !problem.WantsWall(piece),
          is_outer, follower.traits.varied ? 0 : -follower.size.footprint(), follower.category);
    });
  }
  return followings;
}

void SeatFollowers(Interior& interior, const Followings& followings, int leader, Ease least,
                   bool only_asked) {
  const Problem& problem = interior.problem();
  const Body anchor = interior.draft()[leader].body;
  const std::vector<int>& followers = followings.followers[leader];
  const bool has_axis = followings.leader[leader] != kNone &&
                        BondOf(problem, leader, followings.leader[leader]).IsInLine();

  for (auto first = followers.begin(); first != followers.end();) {
    const Bond bond = FollowingBond(problem, *first, leader);
    const Piece& model = problem.pieces[*first];
    const auto end = std::find_if(first, followers.end(), [&](int piece) {
      return problem.pieces[piece].category != model.category ||
             FollowingBond(problem, piece, leader) != bond;
    });
    std::array<float, 4> appeal{};
    const Slots shared(model, bond, problem.pieces[leader], anchor);
    for (int side = 0; side < 4 && bond.faces && !bond.IsInLine(); ++side) {
      if (interior.Fits({*first, Body(shared.AtSide(side), model.size), kFloor}, least)) {
        // Stools along a counter keep to one side of it.
        const bool is_back =
            side == 2 && bond.sides == kFrontAndBack && problem.pieces[leader].traits.has_front;
        appeal[side] = (has_axis && side % 2 == 0) || is_back ? kAxisAppeal : 1;
      }
    }
    const int count = static_cast<int>(end - first);
    const std::vector<Pose> ideal = shared.Ideal(count, appeal);

    for (int i = 0; i < count; ++i) {
      const int piece = first[i];
      const Piece& self = problem.pieces[piece];
      if (interior.draft()[piece] || (only_asked && !self.asked)) continue;
      float tolerance = 0;
      const Slots slots(self, bond, problem.pieces[leader], anchor);
      const auto seat = [&](Ease ease) {
        const auto put = [&](const Pose& pose) {
          const Body body(pose, self.size);
          return interior.draft().Broken(piece, body) <= tolerance &&
                 interior.TryPut({piece, body, kFloor}, ease);
        };
        const bool has_ideal = i < std::ssize(ideal) && self.size == model.size;
        // A usual companion does not queue up behind another when what was asked has taken its
        // side.
        const bool gives_way = has_ideal && !self.asked && !bond.faces && !bond.IsInLine() &&
                               problem.pieces[leader].asked && self.owner == leader;
        return (has_ideal && put(ideal[i])) || (!gives_way && slots.ForEachOther(put));
      };
      // A seat, or a thing at a stated distance, is where it belongs however close others are.
      if (bond.IsSeat() || bond.gap || !seat(Ease::kComfortable)) seat(least);
      tolerance = kAskedHintWeight - 1;
      if (bond.asked && !interior.draft()[piece]) seat(least);
    }
    first = end;
  }
}

}  // namespace diorama::placer
