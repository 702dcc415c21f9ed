// The sizes that placing, editing, exporting and walking must agree on.
#pragma once

#include <cmath>
#include <cstdint>

namespace diorama {

// Whole millimetres keep a layout exact on every machine.
using Mm = int32_t;

inline Mm ToMm(double metres) { return static_cast<Mm>(std::lround(metres * 1000)); }
constexpr double ToMetres(Mm length) { return length / 1000.0; }

// The walker. What lies between its step and its head is in its way.
inline constexpr Mm kWalkerRadius = 200;
inline constexpr Mm kStepHeight = 100;
inline constexpr Mm kHeadHeight = 1750;
inline constexpr Mm kArmsReach = 800;  // From its centre.

inline constexpr Mm kTouch = 10;      // Things this close rest on each other.
inline constexpr Mm kRugHeight = 10;  // Things stand on one so thin as they do on the floor.

inline constexpr Mm kHighestCeiling = 30'000;  // Open ground is furnished as if it had this one.
inline constexpr Mm kDoorHeight = 2050;
inline constexpr Mm kDoorSwing = 850;  // The floor that is kept free before a door.
inline constexpr Mm kWindowSill = 900;
inline constexpr Mm kWindowWidth = 1200;
inline constexpr Mm kWindowHeight = 1200;

}  // namespace diorama
