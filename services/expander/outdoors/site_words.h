// What a prompt says of the land: its place, its setting, and the waters and buildings that it
// names. What is left is read as a room's description is.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "diorama/v1/brief.pb.h"
#include "services/expander/outdoors/site_finder.h"

namespace diorama::expander {

struct SiteWords {
  // Another place that the prompt names.
  struct Mention {
    SiteMatch site;  // With no entry, it is a building.
    std::vector<std::string> words;
    int count = 0;  // 0 for the usual number.
  };
  // "benches by the pond"
  struct Whereabouts {
    std::string thing;
    std::string word;  // As in a clause of the facts.
    std::string place;
  };

  SiteMatch site;
  // The building that the prompt is about, if it is about one.
  std::string building;
  std::vector<Mention> settings;   // "in a forest"
  std::vector<Mention> additions;  // "with a pond"
  std::vector<std::string> without;
  std::vector<Whereabouts> whereabouts;
  std::map<std::string, std::string> direction;  // Its season and climate.
  bool interiors = false;
  bool enclosed = false;  // It is a story's location, of which lines may say `when enclosed`.

  // The prompt without all that, and with "room" for a place that is no building.
  std::string rest;
  // For each code point of `rest`, where it starts and ends in the prompt.
  std::vector<std::pair<int, int>> origins;
  // What was taken out.
  std::vector<v1::Phrase> phrases;
};

// Nothing if the prompt is not about a place in the open, which with `forced` any place is. `text`
// must be UTF-8.
std::optional<SiteWords> ReadSiteWords(const Lexicon& lexicon, const std::string& text,
                                       bool forced);

}  // namespace diorama::expander
