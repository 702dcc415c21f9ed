#include "services/placer/binding/hosts.h"

#include "services/placer/binding/implications.h"

namespace diorama::placer {
namespace {

constexpr double kFullCost = 0.8;  // Against a confidence, for a host that is full.

}  // namespace

int HostBinder::BindSupport(int piece) {
  if (pieces_[piece].grounded) return kFloor;
  // The caller's own word outranks the kind's.
  if (const Link* stated = problem_.FindSupport(piece)) {
    const int host = stated->object;
    if (host < 0) return host;
    if (IsRug(problem_, host) && !IsSetOnRug(pieces_[piece], pieces_[host])) return kFloor;
    if (!families_.IsAttached(piece, host)) {
      families_.Attach(piece, host);
      load_[host] += pieces_[piece].size.footprint();
    }
    return host;
  }
  Choice best;
  std::vector<int> host_kinds;
  const auto weigh = [&](const Tie& tie, int target, double bonus) {
    if (target == kNone || target == piece || RestsOn(target, piece)) return;
    if (target >= 0 && !pieces_[target].MayHold(pieces_[piece])) return;
    double merit = request_.relations[ties_.RelationOf(tie, Label::kOnTop)].confidence + bonus;
    if (target >= 0) merit -= CostOfHost(piece, target);
    if (merit > best.merit) best = {&tie, target, merit};
  };
  for (const Tie& tie : ties_.Of(piece)) {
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
      const int host = ties_.NextOf(tie.object.index);
      weigh(tie, host, HasCompanionAt(piece, host) ? 1 : 0);
    }
  }
  if (best.tie == nullptr) return pieces_[piece].traits.raised ? kNone : kFloor;
  ties_.Bind(piece, ties_.RelationOf(*best.tie, Label::kOnTop), best.target,
             best.target >= 0 ? ties_.ChoicesOf(host_kinds) : kNone);
  if (best.target >= 0) {
    families_.Attach(piece, best.target);
    load_[best.target] += pieces_[piece].size.footprint();
  }
  return best.target;
}

double HostBinder::CostOfHost(int piece, int host) const {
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
bool HostBinder::HasCompanionAt(int piece, int host) const {
  return std::ranges::any_of(ties_.Of(piece), [&](const Tie& tie) {
    return tie.object.is_kind && tie.IsNear() &&
           families_.CountAt(host, tie.object.index) > families_.CountAt(host, pieces_[piece].kind);
  });
}

void HostBinder::BindOnSurface(int piece, int host) {
  const int turn = families_.CountAt(host, pieces_[piece].kind) - 1;
  Choice near;
  Choice faced;
  for (const Tie& tie : ties_.Of(piece)) {
    if (!tie.object.is_kind || tie.IsStacking()) continue;
    const int kind = tie.object.index;
    int target = families_.Relative(piece, kind);
    if (!families_.IsAttached(target, host)) {
      target =
          turn < families_.CountAt(host, kind) ? families_.AttachedTo(host, kind, turn) : kNone;
    }
    if (target == kNone) continue;
    const Choice choice{&tie, target, target == pieces_[piece].owner ? 1.0 : 0.0};
    if (tie.IsNear() && choice.merit > near.merit) near = choice;
    if (tie.Has(Label::kFaces) && choice.merit > faced.merit) faced = choice;
  }
  // Place mats that are asked around a bowl still lie before their chairs.
  const auto directs = [&](const Link& link) {
    return link.subject == piece && link.Directs() && link.label != Label::kAround &&
           link.label != Label::kNear;
  };
  if (problem_.FindLink(piece, directs) != nullptr) return;
  if (near.tie != nullptr) ties_.BindAll(piece, near);
  if (faced.tie != nullptr && (near.tie == nullptr || !near.tie->Has(Label::kFaces))) {
    ties_.Bind(piece, ties_.RelationOf(*faced.tie, Label::kFaces), faced.target);
  }
}

bool HostBinder::RestsOn(int piece, int host) const {
  const Link* link = piece >= 0 ? problem_.Find(piece, Label::kOnTop) : nullptr;
  // The caller's own relations may hold a cycle, which is reported later.
  for (int depth = 0; link != nullptr && depth < kHostsWeighed; ++depth) {
    if (link->object == host) return true;
    link = problem_.Find(link->object, Label::kOnTop);
  }
  return false;
}

}  // namespace diorama::placer
