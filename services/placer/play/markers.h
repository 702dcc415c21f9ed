#pragma once

#include <deque>

#include "services/placer/play/play_space.h"

namespace diorama::placer {

// Sets the request's markers in order, on the floor or at one of the sockets that `play` has.
void AddMarkers(const v1::MarkRequest& request, const std::deque<PlaySpace>& spaces,
                v1::Play& play);

}  // namespace diorama::placer
