// The words that facts have for how places are built and used. Each list is in the order of the
// enum that it names, so a word's index is its value.
#pragma once

#include <array>

#include "absl/strings/string_view.h"

namespace diorama::facts {

template <size_t kCount>
using Words = std::array<absl::string_view, kCount>;

// Architecture.Shape, Top and Part.
inline constexpr Words<8> kShapes = {"rectangle", "ell",     "alcove", "bay",
                                     "round",     "octagon", "apse",   "bow"};
inline constexpr Words<6> kTops = {"flat", "sloped", "gabled", "vaulted", "domed", "hull"};
inline constexpr Words<14> kParts = {
    "beams", "columns",   "tiers",       "stage",      "dais",       "gallery", "pool",
    "pit",   "stairs up", "stairs down", "glass wall", "shop front", "arches",  "portholes"};
// Traits.Area.
inline constexpr Words<12> kZones = {"stage",   "tiers", "gallery", "poolside",
                                     "pool",    "pit",   "recess",  "entrance",
                                     "far end", "ends",  "sides",   "centre"};
// Use.Access and Level.
inline constexpr Words<4> kAccesses = {"public", "private", "service", "circulation"};
inline constexpr Words<4> kLevels = {"ground", "cellar", "upper", "top"};
// BuildingBrief.Footprint, Building.Roof and Stairs.Shape.
inline constexpr Words<10> kFootprints = {"block", "bar",   "ell",   "u",      "court",
                                          "wings", "cross", "tower", "towers", "hull"};
inline constexpr Words<9> kRoofs = {"gable", "hip",  "flat",  "battlements", "spire",
                                    "dome",  "deck", "shell", "buried"};
inline constexpr Words<3> kStairs = {"straight", "turning", "spiral"};

}  // namespace diorama::facts
