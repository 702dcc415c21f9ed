// Divides one storey of a compact building among its rooms.
//
// The storey is a main block and up to four wings. Each is cut in two, and each part again, until
// every room has a cell, so no floor is left over. Simulated annealing looks for the cuts that cost
// least (Wong and Liu, "A new algorithm for floorplan design", 1986). The ground floor sizes its
// blocks to their rooms, and other storeys take theirs from the storey before.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "common/random.h"
#include "services/placer/floor_plan/shafts.h"

namespace diorama::placer::floor_plan {

inline constexpr int kMostCells = 24;
inline constexpr int kMostBlocks = 5;
inline constexpr int kMostShafts = 6;

using CellSet = uint32_t;  // A bit for each.

// What is wanted of a room. Measures reach to the middle of its walls.
struct Cell {
  double area = 0;
  double area_cost = 1;  // How much a wrong area matters.
  Mm narrowest = 0;
  Point exact;               // Its width and depth, if they are stated.
  double longest = 1;        // Its length over its breadth, beyond which it costs.
  double elongation = 0;     // Its depth over its width, if that matters.
  bool is_optional = false;  // A corridor, which is there only if it is worth its floor.
  bool is_entrance = false;  // It needs an outer wall on the front.
  bool is_start = false;     // Everything is reached from those that are.
  bool needs_outer_wall = false;
  bool daylight = false;
  bool is_tall = false;       // No storey is built over its block.
  bool is_great = false;      // It belongs in the main block, from side to side.
  bool stands_alone = false;  // With no other room there.
  double front_cost = 0;      // For being on the front. Negative for a room that likes it.
  CellSet needs = 0;          // It must have a door to each of these.
  CellSet likes = 0;
  // What it costs to enter each other cell from this one. Negative where that is not done.
  std::array<float, kMostCells> entering{};
};

struct Wing {
  Side side = Side::kNorth;
  double along = 0;   // Where on that side: 0 at its low end, and 1 at the other.
  double widest = 1;  // Over the length of that side.
  double share = 0;   // Of the storey's floor. With 0 it is built only where it helps.
};

struct CellShaft {
  int cell = 0;
  ShaftSize size;
  bool leads_up = false;
  // Where another storey has put it. Else this one chooses.
  std::optional<Shaft> place;
};

struct Slicing {
  std::vector<Cell> cells;
  std::vector<CellShaft> shafts;
  bool is_ground = true;
  bool is_hull = false;  // One room should span the east end, for the bow.
  // For the ground floor.
  double aspect_cost = 1;  // How much the next matters.
  double aspect = 1;       // The main block's width over its depth.
  std::vector<Wing> wings;
  double area_above = 0;  // What the largest storey above needs.
  // For the others: the main block first. Any may be empty or go unused.
  std::array<Rect, kMostBlocks> blocks;
  double setback_cost = 0;    // For each side of the main block that is moved in.
  bool starts_small = false;  // A cellar or a deckhouse, which need not follow the walls below.
};

struct Slices {
  std::array<Rect, kMostCells> cells;       // Empty for a corridor that is not needed.
  std::array<CellSet, kMostCells> doors{};  // The cells that each could have a door to.
  std::array<Rect, kMostBlocks> blocks;
  std::array<bool, kMostBlocks> is_tall{};
  std::array<Shaft, kMostShafts> shafts;
  int faults = 0;  // With any, it cannot be built.
  double cost = 0;
};

// `effort` scales the length of the search.
Slices Slice(const Slicing& slicing, double effort, Random& random);

}  // namespace diorama::placer::floor_plan
