// Traces a picture under an open sky.
#pragma once

#include "services/renderer/land/ground_shader.h"
#include "services/renderer/land/sky.h"
#include "services/renderer/picture/passes.h"

namespace diorama::renderer {

struct OpenShot {
  const Scenery& scenery;
  const GroundShader& ground;
  const Land& land;
  const Piece* beyond;  // The ground around the site.
  Camera camera;
  Sky sky;
  std::vector<Lamp> lamps;
  Workers workers;
};

// Each pixel sends one ray to what it sees, and from there one to the sun, one to the sky and one
// to a lamp. The last two are smoothed, and pixels on an edge then take more rays. Leaves are all
// edges, so the passes of a room would take several times as long.
Grid<Exposure> ExposeInTheOpen(const OpenShot& shot);

}  // namespace diorama::renderer
