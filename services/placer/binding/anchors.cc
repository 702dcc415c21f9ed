#include "services/placer/binding/anchors.h"

#include "services/placer/binding/implications.h"

namespace diorama::placer {
namespace {

constexpr int kByEachOpening = 2;

}  // namespace

void AnchorBinder::BindInRoom(int piece, int support) {
  if (pieces_[piece].asked && BindAsked(piece, support)) return;
  const bool is_on_wall = pieces_[piece].asked && problem_.WantsWall(piece);
  const Choice anchor = ChooseAnchor(piece, support);
  if (anchor.tie != nullptr) ties_.BindAll(piece, anchor, ChoicesFor(piece, support, anchor));
  if (anchor.target >= 0) families_.Attach(piece, anchor.target);
  if (anchor.tie != nullptr && anchor.tie->IsOpening()) ++by_opening_[anchor.target];
  if (support != kFloor) return;

  // What stands by something else goes where that goes.
  const bool led = anchor.target >= 0;
  const bool may_back_wall = !led ||
                             (!anchor.tie->IsSeat() && !anchor.tie->IsInLine() &&
                              problem_.WantsWall(anchor.target) && !pieces_[piece].IsRug()) ||
                             (anchor.tie->Has(Label::kBehind) && !anchor.tie->IsSeat());
  bool may_face = !led || (anchor.tie->IsInLine() && anchor.tie->IsSeat());
  for (const Tie& tie : ties_.Of(piece)) {
    if (&tie == anchor.tie) continue;
    if (!tie.object.is_kind && tie.object.index == kWall) {
      if (is_on_wall) continue;
      if (tie.Has(Label::kFarFrom) ? !led : may_back_wall && KeepsTypicalWall(piece, false))
        ties_.BindAll(piece, {&tie, kWall});
    } else if (JoinsRunOf(piece, tie)) {
      BindRun(piece, tie);
    } else if (tie.Has(Label::kFarFrom) && !led) {
      if (const int target = TargetOf(piece, tie); target != kNone)
        ties_.BindAll(piece, {&tie, target});
    } else if (tie.Has(Label::kFaces) && !tie.IsNear() && may_face) {
      const int target = TargetOf(piece, tie);
      if (target == kNone) continue;
      ties_.Bind(piece, ties_.RelationOf(tie, Label::kFaces), target);
      may_face = false;
    }
  }
}

// The one thing that a piece stands by or hangs over. Surplus instances have none.
Choice AnchorBinder::ChooseAnchor(int piece, int support) {
  const Piece& self = pieces_[piece];
  Choice best;
  const auto weigh = [&](const Tie& tie, int target, double bonus) {
    if (target == kNone || target == piece || families_.IsAttached(target, piece)) return;
    if (tie.confidence + bonus > best.merit) best = {&tie, target, tie.confidence + bonus};
  };
  const bool is_repeat =
      support == kFloor && self.grows && families_.InstancesOf(self.kind).size() > 2;
  const bool is_on_wall = self.asked && support == kFloor && problem_.WantsWall(piece);
  for (const Tie& tie : ties_.Of(piece)) {
    if (!tie.IsNear() || JoinsRunOf(piece, tie)) continue;
    if (is_on_wall && (tie.IsSeat() || tie.Has(Label::kInFrontOf))) continue;
    if (tie.IsOpening()) {
      const int openings = tie.object.index == kDoor ? shell_.doors : shell_.windows;
      if (self.owner == tie.object.index) {
        weigh(tie, tie.object.index, 100);
      } else if (!is_repeat && by_opening_[tie.object.index] < kByEachOpening * openings) {
        weigh(tie, tie.object.index, 0);
      }
    } else if (!tie.object.is_kind) {
      if (tie.object.index >= 0) weigh(tie, tie.object.index, 0);
    } else if (const int relative = families_.Relative(piece, tie.object.index);
               relative != kNone) {
      weigh(tie, relative, relative == self.owner ? 100 : 50);
    } else if (!is_repeat) {
      const int count = static_cast<int>(families_.InstancesOf(tie.object.index).size());
      for (int i = 0; i < std::min(count, kHostsWeighed); ++i) {
        const int target = ties_.NextOf(tie.object.index);
        if (HasRoomFor(piece, support, tie, target)) {
          weigh(tie, target, -kRepeatCost * families_.CountAt(target, self.kind));
        }
      }
    }
  }
  return best;
}

bool AnchorBinder::HasRoomFor(int piece, int support, const Tie& tie, int target) const {
  const Size& size = pieces_[piece].size;
  const Size& host = pieces_[target].size;
  if (pieces_[target].owner == piece) return false;
  // What is asked to hang over it, or to lie under it, has that place to itself.
  const auto takes_place = [&](const Link& link) {
    const int other = link.Other(target);
    return link.asked && other >= 0 && other != piece &&
           (problem_.FindOver(other) == &link ? tie.Has(Label::kAbove)
                                              : tie.Has(Label::kUnder) && IsRug(problem_, other));
  };
  if (tie.IsStacking() && problem_.FindLink(target, takes_place) != nullptr) return false;
  if (tie.Has(Label::kAbove) && support == kWall && on_floor_[target] &&
      !problem_.WantsWall(target)) {
    return false;
  }
  // What others in the same relation have taken of its width, or of its two sides.
  Mm taken = 0;
  int others = 0;
  for (const int index : pieces_[target].links) {
    const Link& link = problem_.links[index];
    if (link.object != target || !IsNear(link.label) || !tie.Has(link.label)) continue;
    if (on_floor_[link.subject] != (support == kFloor)) continue;
    if (pieces_[link.subject].IsRug() != pieces_[piece].IsRug()) continue;
    if (tie.IsInLine() && link.label == Label::kNextTo) continue;
    taken += pieces_[link.subject].size.width;
    ++others;
  }
  if (others == 0) return true;
  if (tie.IsInLine() || tie.IsStacking()) return taken + size.width <= host.width;
  return tie.IsSeat() ? taken + size.width <= 3 * (host.width + host.depth) / 2 : others < 2;
}

bool AnchorBinder::JoinsRunOf(int piece, const Tie& tie) const {
  return tie.object.is_kind && tie.Has(Label::kNextTo) && pieces_[piece].traits.joins &&
         request_.kinds[tie.object.index].models.front().traits.joins && !tie.IsSeat() &&
         on_floor_[piece];
}

// The order of a run is open, so a sink may be next to any counter. Six counters cannot all be
// next to one sink, so of the more numerous kind that is asked the other way round.
void AnchorBinder::BindRun(int piece, const Tie& tie) {
  const int kind = pieces_[piece].kind;
  const std::vector<int>& ours = families_.InstancesOf(kind);
  const std::vector<int>& theirs = families_.InstancesOf(tie.object.index);
  const int relation = ties_.RelationOf(tie, Label::kNextTo);
  if (ours.size() <= theirs.size()) {
    ties_.Bind(piece, relation, ties_.NextOf(tie.object.index),
               ties_.ChoicesOf({tie.object.index}));
  } else if (piece == ours.front()) {
    for (const int other : theirs)
      ties_.Bind(other, relation, ties_.NextOf(kind), ties_.ChoicesOf({kind}));
  }
}

// A cabinet that was meant to hang over one counter may hang over another.
int AnchorBinder::ChoicesFor(int piece, int support, const Choice& anchor) {
  if (anchor.target < 0 || !anchor.tie->object.is_kind) return kNone;
  const bool is_its_own = pieces_[piece].owner >= 0 && !pieces_[anchor.target].traits.joins;
  if (support == kFloor && (is_its_own || anchor.tie->Has(Label::kFaces))) return kNone;
  if (support != kWall || !pieces_[piece].traits.joins || !anchor.tie->Has(Label::kAbove))
    return ties_.ChoicesOf({anchor.tie->object.index});
  // Its run goes on over whatever else it may be above.
  std::vector<int> kinds;
  for (const Tie& tie : ties_.Of(piece)) {
    if (tie.object.is_kind && tie.Has(Label::kAbove)) kinds.push_back(tie.object.index);
  }
  return ties_.ChoicesOf(kinds);
}

int AnchorBinder::TargetOf(int piece, const Tie& tie) {
  if (tie.IsOpening() && (tie.object.index == kDoor ? shell_.doors : shell_.windows) == 0) {
    return kNone;
  }
  if (!tie.object.is_kind) return tie.object.index;
  const int relative = families_.Relative(piece, tie.object.index);
  if (relative != kNone) return relative;
  // What belongs to one desk is no focus for the others.
  const std::vector<int>& instances = families_.InstancesOf(tie.object.index);
  if (instances.empty() || (instances.size() > 1 && pieces_[instances[0]].owner >= 0)) return kNone;
  return instances.front() == piece ? kNone : instances.front();
}

}  // namespace diorama::placer
