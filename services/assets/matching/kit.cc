#include "services/assets/matching/kit.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "common/random.h"
#include "common/words.h"
#include "services/assets/added/description.h"

namespace diorama::assets {
namespace {

using Stored = v1::StoredModel;

constexpr size_t kMostPieces = 256;
// Metres. A cell is neither a brick nor a street.
constexpr float kLeastPitch = 0.8F;
constexpr float kMostPitch = 6;

bool IsAbout(float a, float b) { return std::abs(a - b) < 0.12F * std::max(a, b); }

}  // namespace

std::map<Stored::Role, const Listing*> ChooseKit(const AddedIndex& added,
                                                 const Selection& selection) {
  std::map<Stored::Role, const Listing*> kit;
  const Listing* wall = nullptr;
  const auto choose = [&](Stored::Role role, const auto& suits, const auto& flaw) {
    std::vector<const Listing*> pieces =
        added.Find(AddedIndex::By::kRole, RoleName(role), selection, 0, kMostPieces);
    std::erase_if(pieces, [&](const Listing* piece) {
      return piece->box_only || !suits(*piece) ||
             (wall != nullptr &&
              (piece->library() != wall->library() || piece->pack != wall->pack));
    });
    if (pieces.empty()) return;
    // The plainest has the fewest words in its name.
    kit[role] = std::ranges::min(pieces, {}, [&](const Listing* piece) {
      return std::tuple(selection.Rank(*piece), flaw(*piece), piece->kinds.size());
    });
  };
  const auto none = [](const Listing&) { return false; };
  const auto is_cell = [](const Listing& it) {
    return it.size.x >= kLeastPitch && it.size.x <= kMostPitch;
  };
  // A kit's true wall is as wide as its floor, and an ornament for one is not.
  choose(Stored::FLOOR, is_cell, [](const Listing& it) { return !IsAbout(it.size.x, it.size.z); });
  const float pitch = kit.empty() ? 0 : kit[Stored::FLOOR]->size.x;
  choose(Stored::WALL, is_cell, [&](const Listing& it) {
    return std::pair(it.size.y < it.size.x / 2, std::abs(it.size.x - pitch) > 0.05F * pitch);
  });
  if (kit.contains(Stored::WALL)) wall = kit[Stored::WALL];
  choose(Stored::FLOOR, is_cell, [&](const Listing& it) {
    return std::pair(!IsAbout(it.size.x, it.size.z), wall && !IsAbout(it.size.x, wall->size.x));
  });
  if (wall == nullptr) return kit;
  const auto matches_wall = [&](const Listing& it) {
    return it.hole.width() > 0 && IsAbout(it.size.x, wall->size.x) &&
           IsAbout(it.size.y, wall->size.y);
  };
  choose(Stored::DOORWAY, matches_wall, none);
  choose(Stored::WINDOW, matches_wall, none);
  choose(Stored::DOOR, [](const Listing& it) { return it.size.y > it.size.x; }, none);
  return kit;
}

const Listing* ChooseFigure(const AddedIndex& added, const Wanted& character,
                            const Selection& selection, uint32_t seed,
                            std::map<const Listing*, int>& cast) {
  std::vector<const Listing*> figures =
      added.Find(AddedIndex::By::kRole, RoleName(Stored::FIGURE), selection, seed, kMostPieces);
  std::vector<std::string> words = character.words;
  for (const std::string& word : SplitWords(NameKey(character.name))) words.push_back(word);
  const auto suits = [&](const Listing* figure) {
    return std::ranges::count_if(words, [&](const std::string& word) {
      return HasName(figure->names, word) || HasName(figure->kinds, word);
    });
  };
  // An animal plays only its own kind.
  std::erase_if(figures, [&](const Listing* it) {
    return suits(it) == 0 && it->size.y < std::max(it->size.z, 1.0F);
  });
  if (figures.empty()) return nullptr;
  Random(seed, "figures").Shuffle(figures);
  const Listing* chosen = std::ranges::min(figures, {}, [&](const Listing* figure) {
    return std::tuple(selection.Rank(*figure), -suits(figure), cast[figure]);
  });
  ++cast[chosen];
  return chosen;
}

}  // namespace diorama::assets
