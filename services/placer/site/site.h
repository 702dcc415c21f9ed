// What a site needs beside its furnished rooms.
#pragma once

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "diorama/v1/brief.pb.h"
#include "diorama/v1/placer.pb.h"
#include "diorama/v1/site.pb.h"

namespace diorama::placer {

// Placer.PlanSite: each space's floor, height and openings, and the corridors between them. A
// stated size that could not be kept gets a note.
absl::StatusOr<v1::Site> PlanSite(const v1::Brief& brief);

// The same for a building that nobody enters, whose brief has one space that stands for each
// storey. Lengths are metres, and a `height` of 0 is the usual one. It has the brief's first
// footprint, unless it is to be a box or round.
absl::StatusOr<v1::Site> PlanShell(const v1::Brief& brief, double width, double depth,
                                   double height, bool is_box, bool is_round);

// Placer.PlaceCast. Each space gets its spawns and spots, each character one of the spawns, and
// each of the story's things a place to stand by it. No placement changes, so none is sent back.
absl::StatusOr<v1::Site> PlaceCast(v1::Site site, int threads);

}  // namespace diorama::placer
