// What a building may have outside, beyond its walls and roof: the words of the `outside` fact.
#pragma once

#include <array>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"

namespace diorama {

inline constexpr auto kAdditions = std::to_array<absl::string_view>(
    {// On the roof.
     "aerial", "bell cote", "billboard", "chimneys", "clock tower", "crossed gables", "dishes",
     "domes", "dormers", "finial", "helipad", "lantern", "lookout", "red cross", "roof garden",
     "sails", "sawtooth", "water tank", "cowl", "cupola", "gambrel", "glass tower", "onion domes",
     "turrets", "mud towers",
     // On the walls.
     "awnings", "balconies", "banners", "blue lamp", "buttresses", "canopy", "gatehouse",
     "glass bands", "hanging sign", "marquee", "portico", "shields", "shutters", "stripes",
     "tiered eaves", "veranda", "arcade", "antlers", "barn doors", "chrome", "curtain wall",
     "drainpipes", "engine bays", "false front", "fascia", "fire escape", "flags", "garage doors",
     "grand door", "great arch", "ivy", "long balcony", "paper lanterns", "patches", "pilasters",
     "porch", "roof beams", "rose window", "star window", "white trim", "ambulance bay", "atrium",
     "hangings", "name board", "shaped gable", "skirting",
     // In the grounds.
     "aircraft", "ambulance", "barrels", "benches", "bicycles", "cars", "conifers", "control tower",
     "cooling tower", "crystals", "fence", "fire engine", "flagpole", "fountain", "graves",
     "hedges", "hose tower", "lorry", "minarets", "parasols", "pitch", "playground", "pole sign",
     "police car", "pool", "prison wall", "pumps", "railway", "rocket", "scales", "school bus",
     "silo", "smokestacks", "hot spring", "tank", "torii",
     // On a vessel.
     "black flag", "conning tower", "containers", "engines", "funnels", "guns", "lifeboats", "ring",
     "solar wings", "sun deck",
     // The ground that its picture shows.
     "dust", "lawn", "paving", "sand", "sea", "snow"});

// Each is among the styles of the building's own Place, after this.
inline constexpr char kAdditionMark[] = "with ";

inline std::string StyleOfAddition(absl::string_view word) {
  return absl::StrCat(kAdditionMark, word);
}

}  // namespace diorama
