// The passes that find the light on what a picture shows. Each fills one patch, and says how many
// rows below it must be ready.
#pragma once

#include "services/renderer/picture/rows.h"

namespace diorama::renderer {

// Whether one ray from each point reaches the key light.
using KeyRows = Rows<1, 64>;
void ProbeKeyLight(const Shot& shot, const PointRows& points, const Patch& patch, KeyRows& key);

// The light at each point, from a few rays each: more where it has few like neighbours to share
// with, and in the soft edges of shadows. It is grainy until it is smoothed.
inline constexpr int kMeasuringReach = 4;
void MeasureLight(const Shot& shot, const PointRows& points, const KeyRows& key, const Patch& patch,
                  LightRows& light);

// Averages light along surfaces, and not across their edges: one way of a separable cross-bilateral
// filter. `step` is one pixel, across or down.
inline constexpr int kBlurReach = 6;
void Blur(const PointRows& points, glm::ivec2 step, const LightRows& from, const Patch& patch,
          LightRows& to);

// The blur leaves a faint mottle that shows on bare walls. This reaches much further, but only to
// pixels whose light is nearly the same, so that contact shadows stay. It writes only diffuse
// light.
inline constexpr int kFlattenReach = 12;
using DiffuseRows = Rows<3, 64>;
void FlattenAcross(const PointRows& points, const LightRows& from, const Patch& patch,
                   DiffuseRows& to);
void FlattenDown(const PointRows& points, const DiffuseRows& from, const Patch& patch,
                 LightRows& to);

}  // namespace diorama::renderer
