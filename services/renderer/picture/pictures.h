#pragma once

#include <string>
#include <string_view>

#include "common/mesh/image.h"
#include "services/renderer/picture/grid.h"
#include "services/renderer/site.h"

namespace diorama::renderer {

// A cut-away view of a site's one room, from above its best corner. CANCELLED once stopped.
absl::StatusOr<Image> DrawRoom(const Site& site, glm::ivec2 size, const Workers& workers);

// A site from above its south side, with low walls and each space's id. CANCELLED once stopped.
absl::StatusOr<Image> DrawSite(const Site& site, glm::ivec2 size, const Workers& workers);

// One square of a contact sheet: the model under its name and size, seen from its front right. It
// stands on a plate whose red arrow points along +Z. `font` is a TrueType file's bytes.
absl::StatusOr<Image> DrawModel(const Mesh& model, const std::string& name, int side,
                                std::string_view font);

// The model alone from the same side, filling a square whose ground is transparent.
absl::StatusOr<Image> DrawCutOut(const Mesh& model, int side);

}  // namespace diorama::renderer
