// Which place in the open some words mean, and whose facts answer for it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "services/expander/lexicon/lexicon.h"

namespace diorama::expander {

struct SiteMatch {
  std::string name;
  // The entry whose facts it takes (common/facts/landscape_lines.h).
  std::string entry;
  // How many of the last words are its name.
  size_t words = 0;
};

// The site with facts of its own whose name `words` end in, by the longest such name. With `added`,
// what that name brings to another place comes first, where the facts say so.
std::optional<SiteMatch> FindKnownSite(const Lexicon& lexicon,
                                       const std::vector<std::string>& words, bool added = false);

// For words that end in a place that WordNet has in the open: the nearest of its kinds with facts.
std::optional<SiteMatch> FindSiteByKind(const Lexicon& lexicon,
                                        const std::vector<std::string>& words);

// Whether `words` end in a room or a building with facts of its own, by a name of at least `least`
// words.
bool EndsIndoors(const Lexicon& lexicon, const std::vector<std::string>& words, size_t least);

// The site that a building stands in: its own, or that of the nearest of its kinds.
std::string SiteOfBuilding(const Lexicon& lexicon, const std::string& name,
                           const std::string& entry);

}  // namespace diorama::expander
