#pragma once

#include <vector>

#include "services/placer/problem/problem.h"

namespace diorama::placer {

// Who belongs with whom, while relations are being bound.
class Families {
 public:
  Families(const std::vector<Piece>& pieces, size_t kinds);

  const std::vector<int>& InstancesOf(int kind) const { return instances_[kind]; }

  // Records that `piece` rests on `host`, or stands by it.
  void Attach(int piece, int host);

  // The owner of `piece`, or an owner's owner, that is of `kind`; else kNone.
  int Ancestor(int piece, int kind) const;

  // That, or else the nearest of `kind` that belongs to one of them, or that they are attached to.
  int Relative(int piece, int kind) const;

  // One of `kind` that is attached to `host`, a different one for each `turn`; else kNone.
  int AttachedTo(int host, int kind, int turn) const;

  // How many of `kind` are attached to `host`.
  int CountAt(int host, int kind) const;

  bool IsAttached(int piece, int host) const {
    return std::ranges::count(attached_[host], piece) > 0;
  }

 private:
  int Pick(const std::vector<int>& among, int kind, int turn) const;

  const std::vector<Piece>& pieces_;
  std::vector<std::vector<int>> instances_;
  std::vector<std::vector<int>> owned_;
  std::vector<std::vector<int>> attached_;
  std::vector<int> host_;
};

}  // namespace diorama::placer
