#pragma once

#include "services/placer/play/play_space.h"

namespace diorama::placer {

// For each thing of the space, those that its tags call for.
void AddSockets(const PlaySpace& space, v1::Play& play);

// Whole degrees from 0 to 359.
double YawToward(Point from, Point to);

void WriteSpot(Spot spot, v1::Position& position);

}  // namespace diorama::placer
