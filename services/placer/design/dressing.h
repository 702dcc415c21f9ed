// What is added once the furniture stands.
#pragma once

#include "common/random.h"
#include "services/placer/design/interior.h"
#include "services/placer/design/lay_group.h"

namespace diorama::placer {

// Lays a rug under or before what it goes with, or else on the open floor. A fitted one is made to
// measure. It may stay unplaced.
void LayRug(Job& job, int piece);

// Sets a small thing on a surface of its host, or if it `tries_other_hosts` of one that will do as
// well: at its seat, by what it goes with, in a row with its like, or where it looks at home. It
// may stay unplaced.
void SetDown(Interior& interior, int piece, bool tries_other_hosts, Random& random);

// Hangs a piece over or by what it relates to, or else on a bare stretch of wall where it is seen.
// It may stay unplaced.
void HangOnWall(Interior& interior, int piece, Random& random);

// A curtain is made to its window's width, and ends above whatever stands beneath it.
bool HangCurtain(Interior& interior, int piece, const Opening& window);

// Hangs a piece from the ceiling: over what it is above, or else evenly spaced with its like. It
// may stay unplaced.
void HangFromCeiling(Interior& interior, int piece, Random& random);

}  // namespace diorama::placer
