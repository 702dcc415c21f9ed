// The geometry of floors, whose walls may slant.
#pragma once

#include <span>
#include <vector>

#include "services/placer/floor_plan/plan.h"

namespace diorama::placer::floor_plan {

Rect BoundsOf(const Outline& outline);
Outline OutlineOf(const Pose& frame, const Rect& local);

// Also sets its walls and bounds. Corners that do not turn are left out.
void SetFloor(Outline floor, Space& space);

// A cell reaches to the middle of its walls. The cells must form one piece with no hole.
void SetCells(std::span<const Rect> cells, Space& space);
inline void SetCell(const Rect& cell, Space& space) { SetCells({&cell, 1}, space); }

// The floor with each wall moved inward by its own amount.
Outline Inset(const Space& space, std::span<const Mm> by);

// Empty unless they form one piece with no hole.
Outline UnionOf(std::span<const Outline> parts);
std::vector<Outline> IntersectionOf(const Outline& a, const Outline& b);

// Of a rectangle in `frame`. To touch is not to overlap.
bool Overlaps(const Outline& outline, const Pose& frame, const Rect& local);
bool Overlaps(const Space& space, const Pose& frame, const Rect& local);
bool Holds(const Space& space, const Rect& rect);

// Whether no floor of the storey overlaps the rectangle.
bool IsOpenGround(const Plan& plan, int storey, const Pose& frame, const Rect& local);

// A stretch where two floors have one wall between them.
struct Contact {
  int edge = 0;
  int other_edge = 0;
  Mm start = 0;  // Along the first's wall.
  Mm end = 0;
  Mm gap = 0;
};

// Those at least `least` long. With a negative length, walls that only nearly face count too.
std::vector<Contact> ContactsOf(const Space& space, const Space& other, Mm least);

}  // namespace diorama::placer::floor_plan
