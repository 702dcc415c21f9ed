// Where a site in the open is pictured from.
#pragma once

#include "services/renderer/land/subject.h"
#include "services/renderer/picture/camera.h"
#include "services/renderer/picture/grid.h"
#include "services/renderer/picture/tracer.h"

namespace diorama::renderer {

// A low view of three quarters, with some sky. `scenery` has no tall plants.
Camera ChooseOutlook(const Site& site, const Subject& subject, const Scenery& scenery,
                     glm::ivec2 size, const Workers& workers);

// What a walker sees from the best point of the site's ways.
Camera ChooseWalkersView(const Site& site, const Subject& subject, const Scenery& scenery,
                         glm::ivec2 size, const Workers& workers);

// Whether a tall plant stands between the camera of ChooseOutlook and what it is to show.
bool Hides(const Instance& plant, const Subject& subject, const Camera& camera);

}  // namespace diorama::renderer
