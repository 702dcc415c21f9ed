#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/mesh/image.h"
#include "services/renderer/picture/grid.h"
#include "services/renderer/site.h"

namespace diorama::renderer {

// The caller's own camera.
struct Sight {
  glm::vec3 eye;
  glm::vec3 target;
};

// The indoor space that a point is in, if any.
const Space* SpaceAround(const Site& site, glm::vec3 point);

// A site with nothing cut away: by default at eye level, from the best place in its richest space.
absl::StatusOr<Image> DrawWhole(const Site& site, const std::optional<Sight>& sight,
                                glm::ivec2 size, const Workers& workers);

// A cut-away view of a site's one room, by default from above its best corner. CANCELLED once
// stopped.
absl::StatusOr<Image> DrawRoom(const Site& site, const std::optional<Sight>& sight, glm::ivec2 size,
                               const Workers& workers);

// Each storey from above, with its near walls low, and a building's outside. A story's locations
// are named. CANCELLED once stopped.
absl::StatusOr<Image> DrawSite(const Site& site, glm::ivec2 size, const Workers& workers);

// One square of a contact sheet: the model under its name and size, seen from its front right. It
// stands on a plate whose red arrow points along +Z. `font` is a TrueType file's bytes.
absl::StatusOr<Image> DrawModel(const Mesh& model, const std::string& name, int side,
                                std::string_view font);

// The model alone from the same side, filling a square whose ground is transparent.
absl::StatusOr<Image> DrawCutOut(const Mesh& model, int side);

}  // namespace diorama::renderer
