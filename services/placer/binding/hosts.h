#pragma once

#include <vector>

#include "services/placer/binding/ties.h"

namespace diorama::placer {

// Decides what each instance rests on.
class HostBinder {
 public:
  HostBinder(const Request& request, const Problem& problem, Ties& ties)
      : request_(request), problem_(problem), ties_(ties), load_(problem.pieces.size()) {}

  // Returns a piece, kFloor, kWall, kCeiling, or kNone if it needs a host and there is none.
  int BindSupport(int piece);

  // A small thing keeps its ties to what shares its host: one thing to be near and one to face.
  void BindOnSurface(int piece, int host);

 private:
  double CostOfHost(int piece, int host) const;
  bool HasCompanionAt(int piece, int host) const;
  bool RestsOn(int piece, int host) const;

  const Request& request_;
  const Problem& problem_;
  const std::vector<Piece>& pieces_ = problem_.pieces;
  Ties& ties_;
  Families& families_ = ties_.families();
  std::vector<int64_t> load_;  // The area of what rests on each piece.
};

}  // namespace diorama::placer
