#pragma once

#include <vector>

#include "services/placer/binding/ties.h"
#include "services/placer/problem/settling.h"

namespace diorama::placer {

// Decides what each instance stands by, hangs over and faces.
class AnchorBinder {
 public:
  AnchorBinder(const Request& request, const Shell& shell, Problem& problem, Ties& ties)
      : request_(request),
        problem_(problem),
        ties_(ties),
        shell_(shell),
        on_floor_(problem.pieces.size(), true) {}

  // Every instance is recorded as soon as its support is known.
  void Record(int piece, int support) { on_floor_[piece] = support == kFloor; }

  // For an instance on the floor, a wall or the ceiling.
  void BindInRoom(int piece, int support);

 private:
  // Binds the typical relations that agree with what is asked of a piece. False if nothing is asked
  // that could disagree.
  bool BindAsked(int piece, int support);
  bool BindToPartner(int piece, const Link& asked);
  bool KeepsTypicalWall(int piece, bool is_seated) const;
  Choice ChooseAnchor(int piece, int support);
  bool HasRoomFor(int piece, int support, const Tie& tie, int target) const;
  bool JoinsRunOf(int piece, const Tie& tie) const;
  void BindRun(int piece, const Tie& tie);
  int ChoicesFor(int piece, int support, const Choice& anchor);
  int TargetOf(int piece, const Tie& tie);

  const Request& request_;
  Problem& problem_;
  const std::vector<Piece>& pieces_ = problem_.pieces;
  Ties& ties_;
  Families& families_ = ties_.families();
  const Shell& shell_;
  std::vector<bool> on_floor_;
  std::map<int, int> by_opening_;
};

}  // namespace diorama::placer
