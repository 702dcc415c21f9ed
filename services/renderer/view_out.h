// What is seen through the windows of a room that has nothing built around it.
#pragma once

#include <optional>

#include "services/renderer/time_of_day.h"

namespace diorama::renderer {

enum class Prospect { kCountry, kStreet, kSky };

// Portholes show the sky alone, and a room that is open to the public or has an office's ceiling
// stands in a street.
Prospect ProspectOf(const Space& space);

// The view repeats after this many times its height.
inline constexpr float kViewAspect = 2;

// A linear colour. `uv` is 0 to 1 along one repeat, and from high in the sky down to the ground.
glm::vec3 ViewOut(Time time, glm::vec2 uv, Prospect prospect = Prospect::kCountry);

// The road that a vehicle is on, if that is what lies in `direction`. `across` is level.
std::optional<glm::vec3> RoadOut(Time time, glm::vec3 direction, glm::vec2 across);

// The view, as a pane for a picture with no ceiling, in which clear glass would show the backdrop.
inline constexpr char kViewOut[] = "outdoors";
Texture ViewOutPane(Time time, Prospect prospect = Prospect::kCountry);

}  // namespace diorama::renderer
