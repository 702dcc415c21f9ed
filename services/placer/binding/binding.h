#pragma once

#include "services/placer/problem/room_choices.h"

namespace diorama::placer {

// Turns the request's relations into links between the problem's pieces: which chair goes with
// which table. Each instance takes one support and one thing to stand by, from its own family if it
// can: what it was counted for, and what else was counted for that.
void BindRelations(const Request& request, const Shell& shell, Problem& problem);

}  // namespace diorama::placer
