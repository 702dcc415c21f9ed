// What the hour does to a site: which lamps burn.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "common/mesh/textures.h"

namespace diorama::renderer {

struct Site;
struct Space;

// With none set, a place that is lit by day has day, and any other has its lamps burning.
enum class Time { kAny, kDay, kDusk, kNight };

// Gives each space's look its time and its wear. `word` outranks the scene's own time.
// INVALID_ARGUMENT lists the words.
absl::Status SetTimeAndWear(const std::string& word, Site& site);

// Whether it is day, and the space has a window for it.
bool HasDaylight(const Space& space);

// Puts out the electric lamps of each space that has daylight, and all that glows in one that is
// derelict.
void PutOutLamps(Site& site);

}  // namespace diorama::renderer
