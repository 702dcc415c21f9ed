// The ducts, chimneys and pipes that rise from things to the ceiling.
#pragma once

#include "services/renderer/site.h"

namespace diorama::renderer {

inline constexpr char kFlue[] = "flue";  // The kind of their material, and their pieces' category.

// Gives `space` one for each material of the kind "flue" that has a level face at the model's
// `top`.
void FindFlues(const Piece& thing, const Mesh& model, float top, Space& space);

// No higher than `cut`. Empty where a thing, a gallery or stairs are in its way.
Mesh BuildFlue(const Space& space, const Flue& flue, float cut);

}  // namespace diorama::renderer
