#pragma once

#include <optional>
#include <vector>

#include "services/placer/design/needs.h"
#include "services/placer/draft/draft.h"

namespace diorama::placer {

inline constexpr Mm kTallFurniture = 1400;  // One who stands does not see over it.

// What is kept open so that a room can be seen and played in: the view from the entrance, the lines
// from seats to what they face, and a court. It keeps its memory over a Reset.
class Views {
 public:
  Views(const Draft& draft, const std::vector<Needs>& needs);

  // Takes over what `other` has been told since its Reset. It stays with its own draft.
  Views& operator=(const Views& other);

  // Call it after the draft's own, and Add after each piece of furniture is put.
  void Reset(bool is_rehearsal);

  // Returns how many of its own lines of sight are blocked.
  int Add(int piece);

  // Whether furniture at `body` would stand in none of them, and if it is one of a few seats or
  // what those face, would have its own view.
  bool Allow(int piece, const Body& body) const;

  // The floor that a thing of its sort must keep off wherever the rest stands. It may be empty.
  Rect BarredTo(int piece) const;

 private:
  struct Line {
    Point from, to;
    int seat, focus;
    Mm level;
  };

  struct Role {
    bool hides = false;  // It is higher than a seated eye.
    bool keeps_off_court = false;
    int watchers = 0;
    std::vector<int> looks;  // Its links that are lines of sight, from it or to it.
  };

  std::optional<Line> LineOf(const Link& link, int piece, const Body& body) const;
  bool Blocks(int piece, const Body& body, const Line& line) const;
  bool IsBlocked(const Line& line) const;

  const Draft& draft_;
  std::vector<Role> roles_;
  bool has_court_;
  Rect entrance_, court_;
  std::vector<Line> lines_;
  std::vector<int> hiders_;
};

}  // namespace diorama::placer
