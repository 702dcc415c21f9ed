#include <functional>

#include "services/placer/binding/anchors.h"
#include "services/placer/binding/hosts.h"
#include "services/placer/problem/settling.h"

namespace diorama::placer {

void BindRelations(const Request& request, const Shell& shell, Problem& problem) {
  Ties ties(request, problem);
  for (int i = 0; i < std::ssize(request.relations); ++i) {
    const Relation& relation = request.relations[i];
    if (relation.subject.is_kind) continue;
    if (!relation.object.is_kind) {
      ties.Bind(relation.subject.index, i, relation.object.index);
    } else if (const int target = ties.NextOf(relation.object.index); target != kNone) {
      ties.Bind(relation.subject.index, i, target, ties.ChoicesOf({relation.object.index}));
    }
  }

  HostBinder hosts(request, problem, ties);
  AnchorBinder anchors(request, shell, problem, ties);
  std::vector<bool> started(request.kinds.size());

  // What a kind is counted by, or tied to, is bound first.
  const std::function<void(int)> bind_kind = [&](int kind) {
    if (started[kind]) return;
    started[kind] = true;
    for (const Amount& amount : request.kinds[kind].amounts) {
      if (amount.per >= 0) bind_kind(amount.per);
    }
    for (const Tie& tie : ties.OfKind(kind)) {
      if (tie.object.is_kind) bind_kind(tie.object.index);
    }
    for (const int piece : ties.families().InstancesOf(kind)) {
      if (problem.pieces[piece].pinned) continue;
      const int support = hosts.BindSupport(piece);
      anchors.Record(piece, support);
      if (support >= 0) {
        hosts.BindOnSurface(piece, support);
      } else if (support != kNone) {
        anchors.BindInRoom(piece, support);
      }
    }
  };
  for (int kind = 0; kind < std::ssize(request.kinds); ++kind) bind_kind(kind);
}

}  // namespace diorama::placer
