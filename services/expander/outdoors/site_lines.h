// Which lines of the facts hold for one site: its own, its setting's and those of what is added.
#pragma once

#include <string>
#include <vector>

#include "common/facts/facts.h"
#include "diorama/v1/knowledge.pb.h"
#include "services/expander/outdoors/site_words.h"

namespace diorama::expander {

struct SiteLine : facts::LandscapeLine {
  bool asked = false;
  // Of a building that the prompt names: its words there.
  std::vector<std::string> words;
};

const facts::Clause* ClauseOf(const facts::LandscapeLine& line, absl::string_view word);

// The value of the nearest line with that key, of the site or else its setting. Empty if none has.
std::string SaidOf(const facts::Facts& facts, const SiteWords& said, const std::string& key);

// `place` is the site in its styles, and `direction` has its season and climate. Lines whose
// conditions fail are left out, and so are those that a nearer one replaces.
std::vector<SiteLine> ComposeLines(const facts::Facts& facts, const SiteWords& said,
                                   const facts::Place& place, const v1::Direction& direction);

}  // namespace diorama::expander
