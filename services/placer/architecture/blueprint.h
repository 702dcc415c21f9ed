// A room while it is being built, and the steps that build it.
#pragma once

#include <vector>

#include "services/placer/problem/openings.h"
#include "services/placer/problem/request.h"

namespace diorama::placer {

using Shape = Architecture::Shape;
using Top = Architecture::Top;
using Part = Architecture::Part;

// What the furniture asks of the room's structure.
struct Demands {
  Mm row = 0;           // The depth of a row of the audience, with the way along it.
  double seating = 0;   // The m² of all its rows.
  Mm platform = 0;      // The depth of a stage or dais.
  Mm shown = 0;         // The width of the widest thing on it.
  Mm wall = 0;          // The height of wall that things stand against or hang on.
  Mm hung = 0;          // That of a focus that hangs on the far wall.
  Mm nave = 0;          // The width of two of the audience's seats, with an aisle between.
  double pit = 0;       // The m² that what belongs in a pit takes, with the ways between.
  bool grows = false;   // Some furniture is counted by the m².
  bool drapes = false;  // Something is counted for each window.
  std::vector<Box> pinned;
};

Demands DemandsOf(const Problem& problem);

// A hull that is lower is a car's: narrow, and with a flat roof.
inline constexpr Mm kLowestVault = 2200;
// With this much glazing, a hull's windows make a ribbon, or its portholes stand one to a seat.
inline constexpr double kRibbonGlazing = 0.6;

struct Blueprint {
  Rect In(const Rect& rect) const { return Turned(rect, -turn); }
  Rect Out(const Rect& own) const { return Turned(own, turn); }
  Rect bounds() const { return In({0, 0, plan.width, plan.depth}); }

  // The stretch of the nave that is lined with columns and windows.
  Rect bays() const { return {nave.x0, std::max(nave.z0, stage_front), nave.x1, nave.z1}; }

  const Architecture* wanted;
  const Demands* demands;
  Random random;
  RoomPlan plan;
  bool may_rise = false;  // Its height was not stated.
  bool is_round = false;
  bool is_garret = false;      // Its sloping ceiling comes down to a knee wall.
  std::vector<int> bay_walls;  // The edges of a bay or an apse that get windows.

  // Its own frame has the far end toward -z and the entrance toward +z. The rest is in that frame.
  int turn = 0;
  Rect nave;  // The largest rectangle of its floor.
  Mm stage_front = INT32_MIN;
  Mm highest_floor = 0;
};

// Whether one looks along it from a door in the middle of its end.
bool IsAxial(const Architecture& wanted);

// The outline of that shape in the plan's bounds, with its far end north.
void DrawOutline(Blueprint& room);

// These return whether the part fits.
bool AddStage(Blueprint& room);
bool AddDais(Blueprint& room);
bool AddTiers(Blueprint& room);
bool AddGallery(Blueprint& room);
bool AddPool(Blueprint& room);
bool AddPit(Blueprint& room);
bool AddStairsUp(Blueprint& room);
bool AddStairsDown(Blueprint& room);
bool AddColumns(Blueprint& room, int windows);

// Over the doors, the stated windows and the raised floors. It may raise the room.
void AddCeiling(Blueprint& room, bool needs_side_windows);

// At floor level, and clear of the structure and of what is pinned.
void AddDoors(Blueprint& room, int count, const OpeningWish& wish, Random& random);
void AddWindows(Blueprint& room, const OpeningWish& wish, double glazing);

// The floor that no part may take, in the room's frame: doorways, stairs and their landings, zones
// to keep clear, and what is pinned.
std::vector<Rect> TakenIn(const Blueprint& room);

inline bool OverlapsAny(const Rect& rect, const std::vector<Rect>& others) {
  return std::ranges::any_of(others, [&](const Rect& other) { return other.Overlaps(rect); });
}

inline Mm ToModule(Mm length) { return length / 100 * 100; }

}  // namespace diorama::placer
