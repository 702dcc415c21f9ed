#include "services/placer/binding/anchors.h"
#include "services/placer/binding/hosts.h"
#include "services/placer/problem/settling.h"

namespace diorama::placer {
namespace {

class Binder {
 public:
  Binder(const Request& request, const Shell& shell, Problem& problem)
      : request_(request),
        pieces_(problem.pieces),
        ties_(request, problem),
        hosts_(request, problem, ties_),
        anchors_(request, shell, problem, ties_),
        started_(request.kinds.size()) {}

  void BindAll() {
    for (int i = 0; i < std::ssize(request_.relations); ++i) {
      const Relation& relation = request_.relations[i];
      if (relation.subject.is_kind) continue;
      if (!relation.object.is_kind) {
        ties_.Bind(relation.subject.index, i, relation.object.index);
      } else if (const int target = ties_.NextOf(relation.object.index); target != kNone) {
        ties_.Bind(relation.subject.index, i, target, ties_.ChoicesOf({relation.object.index}));
      }
    }
    for (int kind = 0; kind < std::ssize(request_.kinds); ++kind) BindKind(kind);
  }

 private:
  // What a kind is counted by, or tied to, is bound first.
  void BindKind(int kind) {
    if (started_[kind]) return;
    started_[kind] = true;
    for (const Amount& amount : request_.kinds[kind].amounts) {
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

  const Request& request_;
  const std::vector<Piece>& pieces_;
  Ties ties_;
  HostBinder hosts_;
  AnchorBinder anchors_;
  std::vector<bool> started_;
};

}  // namespace

void BindRelations(const Request& request, const Shell& shell, Problem& problem) {
  Binder(request, shell, problem).BindAll();
}

}  // namespace diorama::placer
