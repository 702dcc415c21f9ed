// Buttresses, ledges and overhangs, which a grid of heights cannot hold: broken blocks of a cliff's
// own rock or ice that stand out of it. A walker is stopped by the cliff behind them.
#pragma once

#include "services/renderer/land/surroundings.h"

namespace diorama::renderer {

inline constexpr char kCrags[] = "crags";

// They keep clear of ways, falling water, buildings and made things, which must be built already.
PieceSet BuildCrags(const Site& site);

// The same where the site's cliffs go on beyond it, in the camera's view.
PieceSet BuildFarCrags(const Surroundings& around, const Camera& camera);

}  // namespace diorama::renderer
