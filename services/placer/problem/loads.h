// How much a host has room for.
#pragma once

#include <span>

#include "services/placer/problem/problem.h"

namespace diorama::placer {

// The area of `surface` that a thing uses up, with a gap at its side and its share of the depth
// that is too little for another row.
int64_t AreaUsed(const Surface& surface, const Size& size);

// So many things of one size.
struct Load {
  Size size;
  int count = 0;
};

// Lowers the counts, though none below one, to what the host's surfaces hold with room to spare.
// The loads take turns, so that the most numerous give way.
void FitLoads(const Piece& host, std::span<Load> loads);

}  // namespace diorama::placer
