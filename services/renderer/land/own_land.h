// The land of a story's location. It is read and built as a site of its own, and then moved.
#pragma once

#include <vector>

#include "services/renderer/land/land.h"

namespace diorama::renderer {

// Gives a space with `details.outdoors`, whose room has been read, its `land`. INVALID_ARGUMENT
// names a field of its details.
absl::Status ReadOwnLand(Space& space);

// The site's land, or those of its spaces. Needs the site's font, time and things.
void BuildLands(int threads, Site& site);

// The same. Their pieces are in the site's frame once they are built.
std::vector<const Land*> LandsOf(const Site& site);

}  // namespace diorama::renderer
