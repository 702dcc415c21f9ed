// The steps of Settle.
#pragma once

#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "services/placer/problem/problem.h"
#include "services/placer/problem/request.h"

namespace diorama::placer {

// What must be known of the room to count the things in it.
struct Shell {
  double area = 0;  // m²
  int doors = 0;
  int windows = 0;
  int plain_windows = 0;  // Those that take a curtain or a radiator.
};

// The caller's room, or else a typical one.
Shell TypicalShell(const Request& request);

// The rooms that restarts may try: the caller's, with what they left open filled in several ways.
// With no size given, they form a ladder from snug to generous.
absl::StatusOr<RoomLadder> ChooseRooms(const Request& request, const Shell& shell,
                                       const Problem& problem);

// The caller's objects, in their order, then the instances of each kind, each after its owner.
// INVALID_ARGUMENT if that comes to more than kMaxPieces.
absl::StatusOr<std::vector<Piece>> MakeInstances(const Request& request, const Shell& shell);

// Turns the request's relations into links between the problem's pieces: which chair goes with
// which table. Each instance takes one support and one thing to stand by, from its own family if it
// can: what it was counted for, and what else was counted for that.
void BindRelations(const Request& request, const Shell& shell, Problem& problem);

// Sets each piece's support from its links. INVALID_ARGUMENT names the pieces of a cycle.
absl::Status SettleSupports(Problem& problem);

// Finds what holds each pinned piece that is off the floor. INVALID_ARGUMENT if nothing does.
absl::Status SettlePinnedSupports(Problem& problem);

// Furniture is placed before what rests on it or hangs over it. Passes the relations of those
// things down to it as hints, so that it ends up where they can hold.
void AddHints(Problem& problem);

}  // namespace diorama::placer
