#include "common/look_words.h"

#include <array>

#include "absl/strings/str_join.h"
#include "common/status.h"
#include "common/words.h"

namespace diorama {

std::vector<std::string> LookWords(const std::string& field) {
  if (field == "door") return {"wood", "glass", "metal", "bars", "plank", "sliding"};
  if (field == "window") return {"plain", "stained", "barred", "leaded", "stars", "sealed"};
  if (field == "light") return {"day", "warm", "cool", "dim"};
  if (field == "water") return {"water", "ice", "lava"};
  if (field == "ground") {  // Of covers, ways and pavings.
    return {"grass",    "dry grass", "lawn",    "meadow",  "forest floor", "leaves", "moss",
            "heath",    "soil",      "earth",   "furrows", "mud",          "sand",   "cracked",
            "gravel",   "pebbles",   "rock",    "strata",  "snow",         "ice",    "ash",
            "clay",     "straw",     "asphalt", "cobbles", "flagstones",   "setts",  "pavers",
            "concrete", "brick",     "tiles",   "checker", "marble",       "stone",  "decking",
            "planks",   "rubber",    "plate",   "court",   "paint"};
  }
  constexpr std::array<absl::string_view, 7> kFinished = {"floor", "walls",  "dado",   "ceiling",
                                                          "trim",  "facade", "roofing"};
  if (!HasName(kFinished, field)) return {};
  // The textures of common/mesh.
  std::vector<std::string> materials = {
      "paint",        "planks",       "parquet",      "tiles",      "checker",       "carpet",
      "concrete",     "flagstones",   "marble",       "linoleum",   "rubber",        "plate",
      "earth",        "court",        "wallpaper",    "brick",      "stone",         "panelling",
      "panels",       "masonry",      "marble tiles", "wall tiles", "wood",          "fabric",
      "leather",      "granite",      "brushed",      "rust",       "wicker",        "straw",
      "cork",         "cardboard",    "stained",      "leaded",     "stars",         "render",
      "timber frame", "weatherboard", "logs",         "rock",       "roof tiles",    "slate",
      "thatch",       "shingles",     "metal",        "water",      "grass",         "lawn",
      "meadow",       "leaf litter",  "forest floor", "moss",       "hedge",         "furrows",
      "mud",          "sand",         "cracked",      "gravel",     "pebbles",       "cobbles",
      "crag",         "strata",       "snow",         "ice",        "lava",          "ripples",
      "asphalt",      "setts",        "pavers",       "decking",    "ceiling tiles", "skylight"};
  if (field == "floor") std::swap(materials[0], materials[1]);
  return materials;
}

absl::Status CheckWord(const std::string& field, const std::string& word,
                       const std::vector<std::string>& words) {
  if (word.empty() || HasName(words, word)) return absl::OkStatus();
  return Invalid(field, " ", Quoted(word), " is unknown; use one of ", absl::StrJoin(words, ", "));
}

}  // namespace diorama
