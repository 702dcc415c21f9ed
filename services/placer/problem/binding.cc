#include "services/placer/problem/binding.h"

#include <map>

#include "services/placer/problem/families.h"

namespace diorama::placer {
namespace {

// Against a confidence: what counts against a host for each like thing on it, and for being full.
constexpr double kRepeatCost = 0.2;
constexpr double kFullCost = 0.8;
constexpr int kHostsWeighed = 16;  // Of one kind, for one piece: bounds the cost of a large room.
constexpr int kByEachOpening = 2;

// All that is said of one kind and one object: "next to and facing a table".
struct Tie {
  Party object;
  std::vector<int> relations;
  float confidence = 0;
  unsigned labels = 0;

  bool Has(Label label) const { return (labels >> static_cast<int>(label)) & 1; }
  bool IsStacking() const { return Has(Label::kAbove) || Has(Label::kUnder); }
  bool IsInLine() const { return Has(Label::kInFrontOf) || Has(Label::kBehind); }
  bool IsNear() const { return Has(Label::kNextTo) || IsInLine() || IsStacking(); }
  bool IsSeat() const { return IsNear() && Has(Label::kFaces); }
  bool IsOpening() const { return !object.is_kind && object.index <= kDoor; }
};

// A tie, and the piece or part of the room that takes its object's place.
struct Choice {
  const Tie* tie = nullptr;
  int target = kNone;
  double merit = -1e9;
};

class Binder {
 public:
  Binder(const Brief& brief, const Shell& shell, Problem& problem)
      : brief_(brief),
        shell_(shell),
        problem_(problem),
        pieces_(problem.pieces),
        families_(problem.pieces, brief.kinds.size()),
        ties_(brief.kinds.size()),
        started_(brief.kinds.size()),
        cursor_(brief.kinds.size()),
        load_(problem.pieces.size()),
        on_floor_(problem.pieces.size(), true) {}

  void BindAll() {
    for (int i = 0; i < std::ssize(brief_.relations); ++i) {
      const Relation& relation = brief_.relations[i];
      if (relation.subject.is_kind) {
        AddToTie(i);
      } else if (!relation.object.is_kind) {
        Add(relation.subject.index, i, relation.object.index);
      } else if (const int target = NextOf(relation.object.index); target != kNone) {
        Add(relation.subject.index, i, target, ChoicesOf({relation.object.index}));
      }
    }
    for (int kind = 0; kind < std::ssize(brief_.kinds); ++kind) BindKind(kind);
  }

 private:
  void AddToTie(int index) {
    const Relation& relation = brief_.relations[index];
    if (relation.label == Label::kNoRelation) return;
    std::vector<Tie>& ties = ties_[relation.subject.index];
    auto tie = std::ranges::find_if(ties, [&](const Tie& t) {
      return t.object.index == relation.object.index && t.object.is_kind == relation.object.is_kind;
    });
    if (tie == ties.end()) tie = ties.insert(tie, Tie{.object = relation.object});
    if (tie->Has(relation.label)) return;
    tie->relations.push_back(index);
    tie->confidence = std::max(tie->confidence, relation.confidence);
    tie->labels |= 1U << static_cast<int>(relation.label);
  }

  // What a kind is counted by, or tied to, is bound first.
  void BindKind(int kind) {
    if (started_[kind]) return;
    started_[kind] = true;
    std::ranges::stable_sort(ties_[kind], std::greater(), &Tie::confidence);
    for (const Amount& amount : brief_.kinds[kind].amounts) {
      if (amount.per >= 0) BindKind(amount.per);
    }
    for (const Tie& tie : ties_[kind]) {
      if (tie.object.is_kind) BindKind(tie.object.index);
    }
    for (const int piece : families_.InstancesOf(kind)) {
      if (pieces_[piece].pinned) continue;
      const int support = BindSupport(piece);
      on_floor_[piece] = support == kFloor;
      if (support >= 0) {
        BindOnSurface(piece, support);
      } else if (support != kNone) {
        BindInRoom(piece, support);
      }
    }
  }

  int BindSupport(int piece) {
    // The caller's own word outranks the kind's.
    if (const Link* stated = problem_.Find(piece, Label::kOnTop)) return stated->object;
    Choice best;
    std::vector<int> host_kinds;
    const auto weigh = [&](const Tie& tie, int target, double bonus) {
      if (target == kNone || target == piece || RestsOn(target, piece)) return;
      double merit = brief_.relations[RelationOf(tie, Label::kOnTop)].confidence + bonus;
      if (target >= 0) merit -= CostOfHost(piece, target);
      if (merit > best.merit) best = {&tie, target, merit};
    };
    for (const Tie& tie : TiesOf(piece)) {
      if (!tie.Has(Label::kOnTop) || tie.IsOpening()) continue;
      if (!tie.object.is_kind) {
        weigh(tie, tie.object.index, 0);
        continue;
      }
      host_kinds.push_back(tie.object.index);
      const int relative = families_.Relative(piece, tie.object.index);
      weigh(tie, relative, families_.Ancestor(piece, tie.object.index) != kNone ? 100 : 50);
      if (relative != kNone) continue;
      const int count = static_cast<int>(families_.InstancesOf(tie.object.index).size());
      for (int i = 0; i < std::min(count, kHostsWeighed); ++i) {
        const int host = NextOf(tie.object.index);
        weigh(tie, host, HasCompanionAt(piece, host) ? 1 : 0);
      }
    }
    if (best.tie == nullptr) return pieces_[piece].traits.raised ? kNone : kFloor;
    Add(piece, RelationOf(*best.tie, Label::kOnTop), best.target,
        best.target >= 0 ? ChoicesOf(host_kinds) : kNone);
    if (best.target >= 0) {
      families_.Attach(piece, best.target);
      load_[best.target] += pieces_[piece].size.footprint();
    }
    return best.target;
  }

  double CostOfHost(int piece, int host) const {
    int64_t room = 0;
    for (const Surface& surface : pieces_[host].surfaces) {
      if (surface.Takes(pieces_[piece].size)) room += surface.rect.area();
    }
    if (room == 0) return 200;
    const auto load = static_cast<double>(load_[host] + pieces_[piece].size.footprint());
    return kFullCost * load / static_cast<double>(room) +
           kRepeatCost * families_.CountAt(host, pieces_[piece].kind);
  }

  // A keyboard goes to the desk that has a monitor without one.
  bool HasCompanionAt(int piece, int host) const {
    return std::ranges::any_of(TiesOf(piece), [&](const Tie& tie) {
      return tie.object.is_kind && tie.IsNear() &&
             families_.CountAt(host, tie.object.index) >
                 families_.CountAt(host, pieces_[piece].kind);
    });
  }

  // A small thing keeps its ties to what shares its host: one thing to be near and one to face.
  void BindOnSurface(int piece, int host) {
    const int turn = families_.CountAt(host, pieces_[piece].kind) - 1;
    Choice near;
    Choice faced;
    for (const Tie& tie : TiesOf(piece)) {
      if (!tie.object.is_kind || tie.IsStacking()) continue;
      const int kind = tie.object.index;
      int target = families_.Relative(piece, kind);
      if (std::ranges::count(families_.attached(host), target) == 0) {
        target =
            turn < families_.CountAt(host, kind) ? families_.AttachedTo(host, kind, turn) : kNone;
      }
      if (target == kNone) continue;
      const Choice choice{&tie, target, target == pieces_[piece].owner ? 1.0 : 0.0};
      if (tie.IsNear() && choice.merit > near.merit) near = choice;
      if (tie.Has(Label::kFaces) && choice.merit > faced.merit) faced = choice;
    }
    if (near.tie != nullptr) AddAll(piece, near);
    if (faced.tie != nullptr && (near.tie == nullptr || !near.tie->Has(Label::kFaces))) {
      Add(piece, RelationOf(*faced.tie, Label::kFaces), faced.target);
    }
  }

  void BindInRoom(int piece, int support) {
    const Choice anchor = ChooseAnchor(piece, support);
    if (anchor.tie != nullptr) AddAll(piece, anchor, ChoicesFor(piece, support, anchor));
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
    for (const Tie& tie : TiesOf(piece)) {
      if (&tie == anchor.tie) continue;
      if (!tie.object.is_kind && tie.object.index == kWall) {
        if (tie.Has(Label::kFarFrom) ? !led : may_back_wall) AddAll(piece, {&tie, kWall});
      } else if (JoinsRunOf(piece, tie)) {
        BindRun(piece, tie);
      } else if (tie.Has(Label::kFarFrom) && !led) {
        if (const int target = TargetOf(piece, tie); target != kNone) AddAll(piece, {&tie, target});
      } else if (tie.Has(Label::kFaces) && !tie.IsNear() && may_face) {
        const int target = TargetOf(piece, tie);
        if (target == kNone) continue;
        Add(piece, RelationOf(tie, Label::kFaces), target);
        may_face = false;
      }
    }
  }

  // The one thing that a piece stands by or hangs over. Surplus instances have none.
  Choice ChooseAnchor(int piece, int support) {
    const Piece& self = pieces_[piece];
    Choice best;
    const auto weigh = [&](const Tie& tie, int target, double bonus) {
      if (target == kNone || target == piece || IsLedBy(target, piece)) return;
      if (tie.confidence + bonus > best.merit) best = {&tie, target, tie.confidence + bonus};
    };
    const bool is_repeat =
        support == kFloor && self.grows && families_.InstancesOf(self.kind).size() > 2;
    for (const Tie& tie : TiesOf(piece)) {
      if (!tie.IsNear() || JoinsRunOf(piece, tie)) continue;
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
          const int target = NextOf(tie.object.index);
          if (HasRoomFor(piece, support, tie, target)) {
            weigh(tie, target, -kRepeatCost * families_.CountAt(target, self.kind));
          }
        }
      }
    }
    return best;
  }

  bool HasRoomFor(int piece, int support, const Tie& tie, int target) const {
    const Size& size = pieces_[piece].size;
    const Size& host = pieces_[target].size;
    if (pieces_[target].owner == piece) return false;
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

  bool JoinsRunOf(int piece, const Tie& tie) const {
    return tie.object.is_kind && tie.Has(Label::kNextTo) && pieces_[piece].traits.joins &&
           brief_.kinds[tie.object.index].models.front().traits.joins && !tie.IsSeat() &&
           on_floor_[piece];
  }

  // The order of a run is open, so a sink may be next to any counter. Six counters cannot all be
  // next to one sink, so of the more numerous kind that is asked the other way round.
  void BindRun(int piece, const Tie& tie) {
    const int kind = pieces_[piece].kind;
    const std::vector<int>& ours = families_.InstancesOf(kind);
    const std::vector<int>& theirs = families_.InstancesOf(tie.object.index);
    const int relation = RelationOf(tie, Label::kNextTo);
    if (ours.size() <= theirs.size()) {
      Add(piece, relation, NextOf(tie.object.index), ChoicesOf({tie.object.index}));
    } else if (piece == ours.front()) {
      for (const int other : theirs) Add(other, relation, NextOf(kind), ChoicesOf({kind}));
    }
  }

  // A cabinet that was meant to hang over one counter may hang over another.
  int ChoicesFor(int piece, int support, const Choice& anchor) {
    if (anchor.target < 0 || !anchor.tie->object.is_kind) return kNone;
    const bool is_its_own = pieces_[piece].owner >= 0 && !pieces_[anchor.target].traits.joins;
    if (support == kFloor && (is_its_own || anchor.tie->Has(Label::kFaces))) return kNone;
    return ChoicesOf({anchor.tie->object.index});
  }

  int TargetOf(int piece, const Tie& tie) {
    if (tie.IsOpening() && (tie.object.index == kDoor ? shell_.doors : shell_.windows) == 0) {
      return kNone;
    }
    if (!tie.object.is_kind) return tie.object.index;
    const int relative = families_.Relative(piece, tie.object.index);
    if (relative != kNone) return relative;
    // What belongs to one desk is no focus for the others.
    const std::vector<int>& instances = families_.InstancesOf(tie.object.index);
    if (instances.empty() || (instances.size() > 1 && pieces_[instances[0]].owner >= 0))
      return kNone;
    return instances.front() == piece ? kNone : instances.front();
  }

  bool RestsOn(int piece, int host) const {
    const Link* link = piece >= 0 ? problem_.Find(piece, Label::kOnTop) : nullptr;
    // The caller's own relations may hold a cycle, which is reported later.
    for (int depth = 0; link != nullptr && depth < kHostsWeighed; ++depth) {
      if (link->object == host) return true;
      link = problem_.Find(link->object, Label::kOnTop);
    }
    return false;
  }

  bool IsLedBy(int piece, int leader) const {
    return std::ranges::count(families_.attached(leader), piece) > 0;
  }

  const std::vector<Tie>& TiesOf(int piece) const { return ties_[pieces_[piece].kind]; }

  int RelationOf(const Tie& tie, Label label) const {
    return *std::ranges::find(tie.relations, label,
                              [&](int index) { return brief_.relations[index].label; });
  }

  // A kind's instances in turn.
  int NextOf(int kind) {
    const std::vector<int>& instances = families_.InstancesOf(kind);
    return instances.empty() ? kNone : instances[cursor_[kind]++ % instances.size()];
  }

  int ChoicesOf(const std::vector<int>& kinds) {
    const auto [entry, is_new] = choices_.try_emplace(kinds, problem_.choices.size());
    if (is_new) {
      std::vector<int>& pieces = problem_.choices.emplace_back();
      for (const int kind : kinds) {
        const std::vector<int>& instances = families_.InstancesOf(kind);
        pieces.insert(pieces.end(), instances.begin(), instances.end());
      }
    }
    return problem_.choices[entry->second].size() > 1 ? entry->second : kNone;
  }

  void AddAll(int piece, const Choice& choice, int choices = kNone) {
    for (const int relation : choice.tie->relations) {
      if (brief_.relations[relation].label != Label::kOnTop)
        Add(piece, relation, choice.target, choices);
    }
  }

  void Add(int subject, int index, int object, int choices = kNone) {
    const Relation& relation = brief_.relations[index];
    if (subject == object) return;
    problem_.AddLink(
        {subject, relation.label, object, choices, relation.confidence, relation.gap, index});
  }

  const Brief& brief_;
  const Shell& shell_;
  Problem& problem_;
  const std::vector<Piece>& pieces_;
  Families families_;
  std::vector<std::vector<Tie>> ties_;  // For each kind, the most confident first.
  std::vector<bool> started_;
  std::vector<size_t> cursor_;
  std::vector<int64_t> load_;  // The area of what rests on each piece.
  std::vector<bool> on_floor_;
  std::map<int, int> by_opening_;
  std::map<std::vector<int>, int> choices_;
};

}  // namespace

void BindRelations(const Brief& brief, const Shell& shell, Problem& problem) {
  Binder(brief, shell, problem).BindAll();
}

}  // namespace diorama::placer
