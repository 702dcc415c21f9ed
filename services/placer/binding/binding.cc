#include "services/placer/binding/binding.h"

#include "services/placer/binding/anchors.h"
#include "services/placer/binding/hosts.h"

namespace diorama::placer {
namespace {

class Binder {
 public:
  Binder(const Brief& brief, const Shell& shell, Problem& problem)
      : brief_(brief),
        pieces_(problem.pieces),
        ties_(brief, problem),
        hosts_(brief, problem, ties_),
        anchors_(brief, shell, problem, ties_),
        started_(brief.kinds.size()) {}

  void BindAll() {
    for (int i = 0; i < std::ssize(brief_.relations); ++i) {
      const Relation& relation = brief_.relations[i];
      if (relation.subject.is_kind) continue;
      if (!relation.object.is_kind) {
        ties_.Bind(relation.subject.index, i, relation.object.index);
      } else if (const int target = ties_.NextOf(relation.object.index); target != kNone) {
        ties_.Bind(relation.subject.index, i, target, ties_.ChoicesOf({relation.object.index}));
      }
    }
    for (int kind = 0; kind < std::ssize(brief_.kinds); ++kind) BindKind(kind);
  }

 private:
  // What a kind is counted by, or tied to, is bound first.
  void BindKind(int kind) {
    if (started_[kind]) return;
    started_[kind] = true;
    for (const Amount& amount : brief_.kinds[kind].amounts) {
      if (amount.per >= 0) BindKind(amount.per);
    }
    for (const Tie& tie : ties_.OfKind(kind)) {
      if (tie.object.is_kind) BindKind(tie.object.index);
    }
    for (const int piece : ties_.families().InstancesOf(kind)) {
      if (pieces_[piece].pinned) continue;
      const int support = hosts_.BindSupport(piece);
      anchors_.Record(piece, support);
      if (support >= 0) {
        hosts_.BindOnSurface(piece, support);
      } else if (support != kNone) {
        anchors_.BindInRoom(piece, support);
      }
    }
  }

  const Brief& brief_;
  const std::vector<Piece>& pieces_;
  Ties ties_;
  HostBinder hosts_;
  AnchorBinder anchors_;
  std::vector<bool> started_;
};

}  // namespace

void BindRelations(const Brief& brief, const Shell& shell, Problem& problem) {
  Binder(brief, shell, problem).BindAll();
}

}  // namespace diorama::placer
