#pragma once

#include "services/renderer/picture/pictures.h"

namespace diorama::renderer {

// A site in the open, under its sky and with the country around it: from `sight`, or else from
// where it is best seen, which may be at a walker's eye level. CANCELLED once stopped.
absl::StatusOr<Image> DrawLand(const Site& site, const std::optional<Sight>& sight, bool is_walker,
                               glm::ivec2 size, const Workers& workers);

}  // namespace diorama::renderer
