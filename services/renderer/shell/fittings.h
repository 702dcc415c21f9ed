// What dresses a space's bare shell. None of it is where a thing or a walker could be.
#pragma once

#include <deque>

#include "services/renderer/shell/parts.h"

namespace diorama::renderer {

// Under a flat ceiling with no beams of its own: trusses, joists, coffers or a lit soffit, as suits
// its finish. Any that would meet a thing is left out.
void AddFraming(const Space& space, Blocks& blocks);

// A frieze or a stripe, and in a hall pilasters, on the part `face` of a wall, in the wall's frame.
// `textures` keeps what `blocks` points to.
void AddWallOrder(const Space& space, const WallFace& wall, const Region& face,
                  std::deque<Texture>& textures, Blocks& blocks);

// A strip or a spot of light, unless the space is derelict.
const Texture& BuiltInLight(const Palette& palette);

}  // namespace diorama::renderer
