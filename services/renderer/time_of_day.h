// What the hour does to a site: which lamps burn, and what its windows show.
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

// The sky over a line of trees, as a linear colour. `uv` is 0 to 1 once along the line, and from
// high in the sky down to the ground.
glm::vec3 ViewOut(Time time, glm::vec2 uv);

// That, as a pane for a picture with no ceiling, in which clear glass would show the backdrop.
inline constexpr char kViewOut[] = "outdoors";
// How far down that view a space sees, from 0 to 1. There are no trees outside a porthole.
float LowestView(const Space& space);

Texture ViewOutPane(Time time, float lowest = 1);

}  // namespace diorama::renderer
