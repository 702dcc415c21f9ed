#pragma once

#include <vector>

#include "services/placer/draft/draft.h"

namespace diorama::placer {

// All points of what supports a piece, in each of the four turns: a lattice that runs from edge to
// edge of the floor, the ceiling, each wall or each surface of its host.
class Points {
 public:
  void Cover(const Draft& draft, int piece);

  int size() const { return size_; }
  Pose operator[](int index) const;

 private:
  struct Patch {
    Pose frame;
    Rect centres;  // In the frame.
    int turn;
    int columns, rows;
  };

  void Add(const Pose& frame, const Rect& area, int turn, const Size& size, Mm step);
  void CoverWalls(const Room& room, const Piece& piece);
  void CoverHost(const Draft& draft, const Piece& piece);

  std::vector<Patch> patches_;
  int size_ = 0;
};

}  // namespace diorama::placer
