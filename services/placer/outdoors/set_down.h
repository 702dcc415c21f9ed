// Edits on land that is laid out, and that stays as it is.
#pragma once

#include <optional>

#include "absl/status/statusor.h"
#include "diorama/v1/placer.pb.h"
#include "services/placer/outdoors/enclosure.h"

namespace diorama::placer::outdoors {

// Placer.LayOutLand with a site, whose placements are those of its open ground. An object with a
// placement's id moves it with its load: to its pinned pose, or else to somewhere near. Another
// object is new. Growth gives way to what is pinned. The layout has all that then stands there.
// In a story's location, the way to each exit stays open. INVALID_ARGUMENT says what is in the way
// of an object.
absl::StatusOr<v1::Layout> SetDown(const v1::Site& site, const v1::PlaceRequest& request,
                                   const std::optional<Enclosure>& enclosure);

}  // namespace diorama::placer::outdoors
