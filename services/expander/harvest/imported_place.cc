#include "services/expander/harvest/imported_place.h"

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "services/expander/inventory/direction.h"
#include "services/expander/inventory/setting.h"
#include "services/expander/lexicon/homes.h"

namespace diorama::expander {
namespace {

// Each thing shares one vote among its homes. A place stands out with this much, and with votes
// from more than one thing: a bucket alone makes no dungeon.
constexpr double kLeastVotes = 0.75;
constexpr int kLeastVoters = 2;

// Whether it is read for itself, though ConceptNet has things in a "messy room".
bool DescribesAnyRoom(const facts::Facts& facts, const std::string& word) {
  return IsStyle(facts, word) || ReadDirectionWords(facts, word);
}

// Empty if no place stands out.
std::string CommonHome(const Lexicon& lexicon, const std::vector<Edge>& contents) {
  const Homes homes = HomesByAnyWord(lexicon.facts);
  std::map<std::string, std::pair<double, int>> votes;
  for (const Edge& edge : contents) {
    const std::string noun = HeadNoun(std::string(edge.start));
    const std::vector<std::string> lemmas = lexicon.Lemmas(noun);
    const auto found = homes.find(lemmas.empty() ? noun : lemmas.front());
    if (found == homes.end()) continue;
    for (const facts::Catalog::Item* place : found->second) {
      auto& [share, voters] = votes[place->name()];
      share += 1 / static_cast<double>(found->second.size());
      ++voters;
    }
  }
  std::erase_if(votes, [](const auto& place) {
    return place.second.first < kLeastVotes || place.second.second < kLeastVoters;
  });
  const auto best = std::ranges::max_element(votes, {}, [](const auto& one) { return one.second; });
  return best == votes.end() ? "" : best->first;
}

}  // namespace

Likeness HeedImportedEdges(const Lexicon& lexicon, PlaceMatch& match) {
  const auto contents_of = [&](const std::string& name) {
    return lexicon.edges.To(name, Link::kAtLocation);
  };
  if (!match.other_words.empty()) {
    const std::string& word = match.other_words.back();
    const std::string name = word + " " + match.name;
    if (!contents_of(name).empty() && !DescribesAnyRoom(lexicon.facts, word)) {
      match.name = name;
      match.sense = kNoSense;
      match.other_words.pop_back();
    }
  }
  const std::vector<Edge> contents = contents_of(match.name);
  // All manner of things are found in "room" and "store".
  if (contents.empty() || lexicon.facts.places().Find(match.name) != nullptr) {
    return Likeness::kItself;
  }
  if (match.like != PlainRoom(lexicon)) return Likeness::kAlike;
  const std::string home = CommonHome(lexicon, contents);
  if (home.empty()) return Likeness::kNone;
  match.like = home;
  return Likeness::kAlike;
}

}  // namespace diorama::expander
