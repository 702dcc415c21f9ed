#include <map>

#include "services/placer/architecture/blueprint.h"
#include "services/placer/draft/draft.h"
#include "services/placer/space/walk_grid.h"

namespace diorama::placer {
namespace {

constexpr int kAudience = 3;          // So many who face a thing make it a focus.
constexpr Mm kUsualRow = 600;         // Of seats, for tiers that nothing is meant for.
constexpr Mm kSlack = 60;             // Between a seat and its desk, and in the way along a row.
constexpr Mm kAroundPlatform = 1500;  // For whoever stands behind and before what is on it.

bool BelongsIn(const Piece& piece, Traits::Area area) {
  return std::ranges::count(piece.traits.zones, area) > 0;
}

bool StandsBy(const Problem& problem, int piece, int other) {
  return std::ranges::any_of(problem.pieces[piece].links, [&](int index) {
    return problem.links[index].Other(piece) == other && IsNear(problem.links[index].label);
  });
}

// With what stands against the wall on either side of it.
Mm WidthWithFlanks(const Problem& problem, int piece) {
  Mm width = problem.pieces[piece].size.width;
  for (const int index : problem.pieces[piece].links) {
    const Link& link = problem.links[index];
    if (link.object == piece && link.label == Label::kNextTo &&
        problem.pieces[link.subject].support == kFloor && problem.WantsWall(link.subject)) {
      width += problem.pieces[link.subject].size.width + link.gap.value_or(kSlack);
    }
  }
  return width;
}

// A seat with its desk, or else a seat, of the most numerous kind that watches something.
void MeasureAudience(const Problem& problem, const std::vector<bool>& watches, Demands& demands) {
  struct Tally {
    bool watches = false;
    int count = 0;
    int first = 0;
    Size size;
  };
  std::map<std::string_view, Tally> tallies;
  for (int i = 0; i < std::ssize(problem.pieces); ++i) {
    const Piece& piece = problem.pieces[i];
    if (piece.support != kFloor || piece.IsRug()) continue;
    Tally& tally = tallies.try_emplace(piece.category, Tally{.first = i}).first->second;
    tally.watches |= watches[i] || BelongsIn(piece, Traits::Area::kTiers);
    ++tally.count;
    tally.size = {std::max(tally.size.width, piece.size.width), 0,
                  std::max(tally.size.depth, piece.size.depth)};
  }
  demands.row = kUsualRow + kWalkway;
  if (tallies.empty()) return;
  const Tally& seats = std::ranges::max_element(tallies, {}, [](const auto& named) {
                         return std::pair(named.second.watches, named.second.count);
                       })->second;
  if (seats.count < kAudience) return;
  const Piece& seat = problem.pieces[seats.first];
  double length = 1.0 * seats.count * (seats.size.width + seat.traits.spacing.value_or(kSlack));
  Mm desk = 0;
  for (const int index : seat.links) {
    const int other = problem.links[index].Other(seats.first);
    if (other < 0 || !StandsBy(problem, seats.first, other)) continue;
    const auto found = tallies.find(problem.pieces[other].category);
    if (found == tallies.end() || &found->second == &seats || 6 * found->second.count < seats.count)
      continue;
    desk = std::max(desk, found->second.size.depth + kSlack);
    length = std::max(length, 1.0 * found->second.count * (found->second.size.width + kSlack));
  }
  demands.row = (seats.size.depth + desk + kWalkway + kSlack) / 10 * 10;
  if (seats.watches) demands.nave = 2 * (seats.size.width + kWalkway + kSlack);
  demands.seating = length * demands.row / 1e6;
}

}  // namespace

Demands DemandsOf(const Problem& problem) {
  Demands demands;
  std::vector<bool> watches(problem.pieces.size());
  std::vector<int> watchers(problem.pieces.size());
  for (const Link& link : problem.links) {
    if (link.label != Label::kFaces || link.object < 0 ||
        StandsBy(problem, link.subject, link.object)) {
      continue;
    }
    watches[link.subject] = true;
    ++watchers[link.object];
  }
  for (int i = 0; const Piece& piece : problem.pieces) {
    if (piece.pinned) demands.pinned.push_back(Body(*piece.pinned, piece.size).box);
    demands.grows |= piece.grows && piece.support == kFloor && !problem.WantsWall(i);
    demands.drapes |= piece.owner == kWindow;
    if (piece.support == kWall && !piece.traits.fitted) {
      demands.wall =
          std::max(demands.wall, HangingHeight(piece, kHighestCeiling) + piece.size.height);
    } else if (piece.support == kFloor && problem.WantsWall(i)) {
      demands.wall = std::max(demands.wall, piece.size.height);
    }
    if (piece.support == kFloor && BelongsIn(piece, Traits::Area::kPit)) {
      demands.pit +=
          ToMetres(piece.size.width + kWalkway) * ToMetres(piece.size.depth + 2 * kWalkway);
    }
    const bool is_focus = watchers[i++] >= kAudience;
    const bool is_shown = is_focus || BelongsIn(piece, Traits::Area::kStage);
    if (piece.support == kWall && (is_focus || BelongsIn(piece, Traits::Area::kFarEnd)))
      demands.hung = std::max(demands.hung, piece.size.width);
    if (is_shown && piece.support == kFloor && !piece.IsRug()) {
      demands.platform = std::max(demands.platform, piece.size.depth + kAroundPlatform);
      demands.shown = std::max(demands.shown, WidthWithFlanks(problem, i - 1));
    }
  }
  MeasureAudience(problem, watches, demands);
  return demands;
}

}  // namespace diorama::placer
