#pragma once

#include <functional>
#include <vector>

#include "services/renderer/picture/camera.h"
#include "services/renderer/picture/grid.h"
#include "services/renderer/picture/tracer.h"
#include "services/renderer/shell/shell.h"

namespace diorama::renderer {

// What is left of a room so that it can be seen into from one side.
struct Cutaway {
  Bearing view;
  std::vector<float> tops;                // The height at which each wall is cut.
  std::vector<Instance> furniture;        // What is still shown.
  std::vector<Instance> unseen_pendants;  // They still give light.
  std::vector<glm::vec3> extent;          // Points that the picture must hold.
};

// Without each that `goes`, and whatever rests on that.
std::vector<Instance> Without(const std::vector<Instance>& things,
                              const std::function<bool(const Instance&)>& goes);

// Adds the corners of each one's box.
void AddCorners(const std::vector<Instance>& things, std::vector<glm::vec3>& extent);

// Adds those corners of the merged pieces that could reach the edge of a picture from `view`.
void AddOutline(const PieceSet& merged, Bearing view, std::vector<glm::vec3>& extent);

// The wall that a thing's back is against, if any. `origin` is that of `plan`, in the site.
std::optional<size_t> WallBehind(const FloorPlan& plan, glm::vec3 origin, const Instance& thing);

// Whether it hangs from the ceiling, rises more than `slack` above the cut of the wall that it
// hangs on, or stands on a gallery that is gone. `origin` is that of `plan`, in the site.
bool IsCutAway(const FloorPlan& plan, glm::vec3 origin, const Cut& cut, float slack,
               const Instance& thing);

// Cuts the walls that would hide the floor down to stubs, and takes away what hangs on them or
// stands tall against them, what would seem to float without the ceiling, and whatever rests on
// those.
Cutaway CutAway(const FloorPlan& plan, const std::vector<Instance>& furniture, Bearing view);

// What a pixel of a thing is worth, from 0 to 1: most when it is seen from its front.
float Worth(const Instance& thing, glm::vec3 to_viewer);

// Tries views from above each corner, in thumbnails of the shape of `size`, and keeps the one that
// shows the most kinds of things, largest and from their fronts.
Cutaway ChooseView(const Tracer& tracer, const FloorPlan& plan,
                   const std::vector<Instance>& furniture, glm::ivec2 size, const Workers& workers);

// Adds to `shell` the flues of the things that are `shown`, no higher than `cut`.
void AddFlues(const std::vector<Instance>& shown, float cut, PieceSet& shell);

}  // namespace diorama::renderer
