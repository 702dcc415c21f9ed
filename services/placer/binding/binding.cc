#include <functional>

#include "services/placer/binding/anchors.h"
#include "services/placer/binding/hosts.h"
#include "services/placer/binding/implications.h"
#include "services/placer/problem/settling.h"

namespace diorama::placer {

void BindRelations(const Request& request, const Shell& shell, Problem& problem) {
  Ties ties(request, problem);
  for (int i = 0; i < std::ssize(request.relations); ++i) {
    const Relation& relation = request.relations[i];
    if (IsTie(relation)) continue;
    const auto bind = [&](int subject) {
      if (!relation.object.is_kind) return ties.Bind(subject, i, relation.object.index);
      const int target = ties.NextOf(relation.object.index);
      if (target == kNone) return;
      ties.Bind(subject, i, target,
                relation.label > Label::kFaces ? kNone : ties.ChoicesOf({relation.object.index}));
    };
    if (!relation.subject.is_kind) {
      bind(relation.subject.index);
    } else {
      std::ranges::for_each(ties.families().InstancesOf(relation.subject.index), bind);
    }
  }

  HostBinder hosts(request, problem, ties);
  AddImplications(ties, hosts, problem);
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
      for (size_t i = 0; i < problem.pieces[piece].links.size(); ++i) {
        const Link link = problem.links[problem.pieces[piece].links[i]];
        const int leading = link.object >= 0 ? problem.pieces[link.object].kind : kNone;
        if (link.asked && leading >= 0) bind_kind(leading);
      }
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
