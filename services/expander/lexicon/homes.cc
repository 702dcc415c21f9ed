#include "services/expander/lexicon/homes.h"

#include <array>

#include "common/words.h"

namespace diorama::expander {
namespace {

Homes HomesBy(const facts::Facts& facts, bool alternatives, const auto& words_of) {
  Homes homes;
  for (const facts::Catalog::Item& place : facts.places().items()) {
    // What a family or a style has says little of any one place.
    if (place.abstract()) continue;
    const auto read = [&](const auto& lines) {
      for (const auto& line : lines) {
        for (const facts::Mention& mention : line.line.mentions) {
          if (!mention.needs_size) continue;
          for (const std::string& word : words_of(mention.name)) {
            auto& places = homes[word];
            if (places.empty() || places.back() != &place) places.push_back(&place);
          }
          if (!alternatives) break;
        }
      }
    };
    for (const facts::Entry& entry : place.entries) {
      read(entry.place_lines);
      read(entry.thing_lines);
    }
  }
  return homes;
}

}  // namespace

Homes HomesByHeadNoun(const facts::Facts& facts) {
  return HomesBy(facts, /*alternatives=*/true,
                 [](const std::string& name) { return std::array{HeadNoun(name)}; });
}

Homes HomesByAnyWord(const facts::Facts& facts) {
  return HomesBy(facts, /*alternatives=*/false, SplitWords);
}

}  // namespace diorama::expander
