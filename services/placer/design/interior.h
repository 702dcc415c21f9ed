#pragma once

#include <span>
#include <vector>

#include "services/placer/design/coverage.h"
#include "services/placer/design/needs.h"
#include "services/placer/design/views.h"
#include "services/placer/draft/draft.h"
#include "services/placer/space/walk_grid.h"
#include "services/placer/space/wall_claims.h"

namespace diorama::placer {

// How much free space a piece must leave to others, and have itself.
enum class Ease {
  kComfortable,
  kTight,     // Only what is needed to use things.
  kTouching,  // None: among the members of a group, whose closeness is the point.
};

struct Move {
  int piece;
  Body body;
  int support;
};

// A part of a room that some furniture belongs in.
struct Region {
  Traits::Area area;
  Rect rect;
  int turn = kNone;  // The way that things there face, if there is one.
  Mm y = 0;          // Of its floor, if it is a gallery.
};

// A room being furnished. Whatever is put through it collides with nothing, leaves things usable
// and keeps the room walkable, so that only looks are left to weigh.
class Interior {
 public:
  Interior(const Problem& problem, const std::vector<Needs>& needs)
      : draft_(problem), needs_(needs), views_(draft_, needs) {}
  Interior(const Interior&) = delete;
  // Both must be of one problem.
  Interior& operator=(const Interior&) = default;

  // A room with the pinned pieces in it, or an empty one to rehearse a group in.
  void Reset(const BuiltRoom& room, bool is_rehearsal = false);

  const Draft& draft() const { return draft_; }
  const Problem& problem() const { return draft_.problem(); }
  const Piece& piece(int index) const { return problem().pieces[index]; }
  const Needs& needs(int piece) const { return needs_[piece]; }
  const BuiltRoom& room() const { return draft_.room(); }
  const Coverage& coverage() const { return coverage_; }
  const Views& views() const { return views_; }
  const WallClaims& wall_claims() const { return wall_claims_; }

  // A corridor or a landing, where nothing stands free of the walls.
  bool is_passage() const { return is_passage_; }

  bool IsOnGallery(const Body& body) const;

  // Until this is called with null, furniture goes only there, and candidates are drawn from there.
  void Confine(const Region* region) { region_ = region; }
  const Region* region() const { return region_; }

  // Every test but the walker's, which costs more.
  bool Fits(const Move& move, Ease ease) const;

  // Makes all of the moves, or none if they would shut the walker out. They must fit.
  bool Put(std::span<const Move> moves);

  bool TryPut(const Move& move, Ease ease) { return Fits(move, ease) && Put({&move, 1}); }

  // From 0 for a thing turned toward whoever enters, to 2 for one with its back to them.
  float Aversion(int turn) const { return aversion_[turn]; }

  // The cost of looks so far.
  float cost() const { return cost_; }
  void Charge(float cost) { cost_ += cost; }

  // The places that have been weighed since the Reset, of which one takes about 0.1 µs.
  int64_t work() const { return work_; }
  void Spend(int64_t work) const { work_ += work; }

 private:
  Move Levelled(const Move& move) const;
  bool FitsAsItIs(const Move& move, Ease ease) const;
  bool SuitsItsLevel(const Move& move, Ease ease) const;
  bool PutAsTheyAre(std::span<const Move> moves);
  bool Blocks(const Body& body) const;
  void AddObstacle(const Body& body);
  void ResetWalkers();
  void Record(const Move& move);
  bool MayIntrude(int piece, int owner) const;
  bool IsZoneFree(int piece, const Body& zone) const;
  bool HasRoomForStaff(const Move& move) const;

  Draft draft_;
  std::span<const Needs> needs_;
  Views views_;
  WalkGrid walk_;
  WalkGrid gallery_walk_;
  WalkGrid ways_;  // A broader walker's, between doors and stairs where there are several.
  bool has_ways_ = false;
  bool is_passage_ = false;
  const Region* region_ = nullptr;
  Coverage coverage_;
  WallClaims wall_claims_;
  std::array<float, 4> aversion_{};
  float cost_ = 0;
  mutable int64_t work_ = 0;
  std::vector<Rect> obstacles_, targets_;  // Scratch.
  std::vector<Move> levelled_;
};

}  // namespace diorama::placer
