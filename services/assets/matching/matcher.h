#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "glm/vec3.hpp"
#include "services/assets/library/library.h"
#include "services/assets/matching/selection.h"

namespace diorama::assets {

class AddedIndex;

// The thing that a model is wanted for: the part of v1::Thing that matching reads.
struct Wanted {
  std::string name;
  std::vector<std::string> synonyms;
  std::vector<std::string> lineage;
  std::optional<glm::vec3> size;  // Without one, a model keeps its own.
  bool has_front = false;
  bool joins = false;
  bool fitted = false;
  bool varied = false;
  int in_view = 0;  // How many stand or hang in the room, and not on other things.
  // From its attributes. `words` are keys, and have its shape, material and pattern among them.
  std::string shape;
  std::vector<std::string> words;
  std::vector<std::string> shows;
  bool broken = false;
  bool is_host = false;  // Other things are sure to stand on it.
};

struct Match {
  const Listing* listing = nullptr;
  Rendition rendition;
  float likeness = 1;      // Of its size to the thing's, as in SizeFit.
  bool is_broad = false;   // It was found under a broader name than the thing's.
  bool stands_in = false;  // It is of another thing altogether.
};

// Finds models by name. Immutable and thread-safe.
class Matcher {
 public:
  // `listings` and `added`, which may be null, must outlive it. The others are as in Curation.
  Matcher(const std::vector<const Listing*>& listings, std::vector<std::string> periods,
          const AddedIndex* added = nullptr,
          std::map<std::string, std::vector<std::string>> near_things = {});

  // The model that all of the thing's instances share, or several if it is varied, or none.
  // The nearest name that has a model of a fitting size decides; then the library, the thing's
  // words, the place's `styles`, the fit, and then the seed.
  // No thing's choice depends on which others are asked for.
  std::vector<Match> Choose(const Wanted& asked, const std::vector<std::string>& styles,
                            uint32_t seed, const Selection& selection = {}) const;

  // Every model that the thing's names find, best first, at its own size.
  std::vector<Match> Search(const Wanted& wanted, const Selection& selection = {}) const;

 private:
  using Index = absl::flat_hash_map<std::string, std::vector<const Listing*>>;

  // How near a name is to the thing's own.
  enum class Kinship {
    kQualified,  // With one of its words: "bunk bed" for a bed.
    kSame,
    kNear,
    kHead,  // Without its first words.
    kBroader,
    kOther,  // A near thing.
  };

  // The models that one name finds.
  struct Tier {
    std::string name;
    std::vector<const Listing*> listings;
    Kinship kinship;
  };

  // Nearest first.
  std::vector<Tier> TiersFor(const Wanted& wanted, const Selection& selection, uint32_t seed,
                             size_t most_added) const;

  // The best of `candidates`, which one tier found.
  std::vector<Match> Narrow(std::vector<Match> candidates, const Tier& tier, const Wanted& wanted,
                            const std::vector<std::string>& styles,
                            const Selection& selection) const;

  Index by_name_;
  Index reserves_;
  Index by_ending_;  // "table" and "coffee table" find a "glass coffee table".
  std::vector<std::string> periods_;
  const AddedIndex* added_;
  std::map<std::string, std::vector<std::string>> near_things_;
};

// The name without its first word, then its first two, down to its head noun. "Bottle of wine"
// and "bowl with fruit" have theirs before the preposition.
std::vector<std::string> Endings(std::string name);

// How a model that is not parametric is scaled to stand for a thing.
struct SizeFit {
  glm::vec3 size{0.0F};
  float scale = 1;  // Of its own size, on the whole.
  // 0 to 1: how near it comes to the typical size, on its worst side.
  float likeness = 1;
};

// Scales a model of `own` size as near to `typical` as mild distortion allows. It is never higher,
// and only a little wider or deeper; not at all if it must be `flush` with its neighbours.
SizeFit FitSize(glm::vec3 own, glm::vec3 typical, bool flush);

// 0 to 1: the ratio of two sizes on the side where they differ most. A centimetre or two hardly
// counts.
float Likeness(glm::vec3 a, glm::vec3 b);

// How far apart two sizes are over all their sides, as the logarithm of a ratio. Height counts
// most, and a hand's breadth little.
float SizeMisfit(glm::vec3 a, glm::vec3 b);

}  // namespace diorama::assets
