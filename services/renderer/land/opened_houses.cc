#include "services/renderer/land/opened_houses.h"

#include <algorithm>
#include <vector>

#include "services/renderer/shell/outside.h"

namespace diorama::renderer {
namespace {

constexpr float kCut = 1.15F;  // Metres over the floor.

}  // namespace

bool HasEnteredHouse(const Land& land) {
  return std::ranges::any_of(land.houses, &House::is_entered);
}

void BuildOpenedHouses(const Site& site, const PieceSink& sink) {
  for (const Space& space : site.spaces) {
    if (space.is_open() || space.stated->storey() != 0) continue;
    BuildCutSpace(site, space,
                  {.tops = std::vector(space.plan.walls.size(), kCut), .keeps_far_ceiling = false},
                  sink);
  }
  for (const House& house : site.land->houses) {
    if (house.is_entered) BuildCutSkin(*house.site, GroundStoreyOf(*house.site), kCut, sink);
  }
}

bool IsAboveTheCut(const Piece& piece) {
  if (piece.space == nullptr || piece.space->is_open()) return false;
  if (piece.kind != Kind::kObject && piece.kind != Kind::kCharacter) return true;
  const float y = piece.position.y - piece.space->origin.y;
  return piece.space->stated->storey() != 0 || piece.support == "ceiling" ||
         piece.support == "wall" || y > kCut;
}

}  // namespace diorama::renderer
