// Where a walker can stand on land that is laid out, before any thing is on it.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "common/space/body.h"
#include "common/space/height_field.h"
#include "diorama/v1/site.pb.h"

namespace diorama::placer::outdoors {

struct Footing {
  // Of the ground, or of the paving, bridge or pier over it.
  HeightField heights;
  // Fences, buildings, water and what is too steep. They have no height.
  std::vector<Body> barriers;

  Mm HeightAt(Point at) const { return ToMm(heights.HeightAt(ToMetres(at.x), ToMetres(at.z))); }
};

// Of the land of a whole site, and of a space that has its own. Either is in the site's frame.
// INVALID_ARGUMENT names the field at fault.
absl::StatusOr<Footing> FootingOf(const v1::Site& site);
absl::StatusOr<Footing> FootingOf(const v1::Space::Details& space);

// What a walker meets of a placed thing: a tree's trunk, or else all of it.
Body StandingBodyOf(const v1::Placement& thing);

}  // namespace diorama::placer::outdoors
