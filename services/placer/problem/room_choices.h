#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "services/placer/problem/request.h"

namespace diorama::placer {

// What must be known of the room to count the things in it.
struct Shell {
  double area = 0;  // m²
  int doors = 0;
  int windows = 0;
};

// The caller's room, or else a typical one.
Shell TypicalShell(const Request& request);

// The rooms that restarts may try: the caller's, with what they left open filled in several ways.
// With no size given, they form a ladder from snug to generous.
absl::StatusOr<std::vector<RoomChoice>> ChooseRooms(const Request& request, const Shell& shell,
                                                    const Problem& problem);

}  // namespace diorama::placer
