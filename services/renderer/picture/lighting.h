#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "glm/geometric.hpp"
#include "services/renderer/picture/camera.h"
#include "services/renderer/picture/tracer.h"
#include "services/renderer/shell/floor_plan.h"
#include "services/renderer/time_of_day.h"

namespace diorama::renderer {

// The colours of one word of Look::light. Linear; a white surface in light of 1 shows as white.
struct Mood {
  glm::vec3 sky;  // From all around.
  glm::vec3 key;  // The one large light that casts shadows.
  glm::vec3 sun;  // Through windows.
  float lamps;    // How much the room's own lamps count.
  glm::vec3 backdrop_centre;
  glm::vec3 backdrop_edge;
  float sun_height = 0.95F;  // Metres for each metre away.
  float exposure = 1;
};

Mood MoodOf(std::string_view light, Time time = Time::kAny);

// A glowing part of a model, as a point.
struct Lamp {
  glm::vec3 position;
  glm::vec3 light;   // At one metre.
  float radius = 0;  // Nothing so near shades it.
  // Metres. Its light grows no further within `size`, and has faded out at `reach`.
  float size = 0.5F;
  float reach = 3.5F;
  bool shines_down = false;  // Most of its light falls in a pool beneath it.
};

// Nothing if too little of the model glows. A screen is no lamp.
std::optional<Lamp> LampOf(const Piece& piece, const Mesh& model);

// The brightest lamps among `things`.
std::vector<Lamp> FindLamps(const std::vector<Instance>& things);

struct Lighting {
  Mood mood;
  glm::vec3 to_key;
  glm::vec3 to_fill;  // Level. The sky is brighter that way, like a photographer's fill.
  std::vector<Lamp> lamps;
  glm::vec3 pool_centre{0.0F};
  glm::vec3 pool_fade{0.0F};  // One over the pool's radius along each axis.
  glm::vec3 to_sun{0, 1, 0};
  std::vector<WallFace> sunny_walls;  // Their windows let the sun in.
  bool indoors = false;               // The ceiling is on, so walls stand in for the sky.

  glm::vec3 Sky(glm::vec3 direction) const {
    const float above = std::clamp(0.75F + 1.5F * direction.y, 0.5F, 1.0F);
    return mood.sky * (above * (1 + 0.7F * glm::dot(direction, to_fill)));
  }

  // The key is a wide spotlight, which draws the eye to the middle and grades plain walls.
  glm::vec3 KeyAt(glm::vec3 position) const {
    const glm::vec3 offset = (position - pool_centre) * pool_fade;
    return mood.key * (1.3F / (1 + 0.75F * glm::dot(offset, offset)));
  }

  // About what falls on a surface that nothing shades.
  glm::vec3 InTheOpen(glm::vec3 normal) const {
    return mood.sky * (0.75F + 0.25F * normal.y) +
           mood.key * std::max(glm::dot(normal, to_key), 0.0F);
  }
};

// Lights for a camera at `view`, with no lamps or sun.
Lighting StudioLighting(const Mood& mood, Bearing view);

// Pools the key light on the middle of the floor.
void AimKey(const FloorPlan& plan, Lighting& lighting);

// Lets the sun in by the wall with the most glass among those that stand up to `tops`.
void AddSun(const FloorPlan& plan, const std::vector<float>& tops, Lighting& lighting);

}  // namespace diorama::renderer
