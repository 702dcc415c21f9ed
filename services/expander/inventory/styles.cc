#include "services/expander/inventory/styles.h"

#include <utility>

#include "common/words.h"

namespace diorama::expander {
namespace {

constexpr std::string_view kSuffix = " style";

const facts::Catalog::Item* FindStyle(const facts::Facts& facts, const std::string& word) {
  return facts.places().Find(word + std::string(kSuffix));
}

}  // namespace

bool IsStyle(const facts::Facts& facts, const std::string& word) {
  return FindStyle(facts, word) != nullptr;
}

facts::Place DescribeInStyles(const facts::Facts& facts, const std::string& name,
                              const std::vector<std::string>& words) {
  facts::Place plain = facts.DescribePlace({name});
  if (words.empty()) return plain;
  std::vector<std::string> layers;
  std::vector<std::string> styles;
  for (const std::string& word : words) {
    const facts::Catalog::Item* style = FindStyle(facts, word);
    if (style == nullptr) {
      AddName(styles, word);
      continue;
    }
    const std::string own = style->name().substr(0, style->name().size() - kSuffix.size());
    if (plain.styles.empty() || plain.styles.front() != own) AddName(layers, style->name());
    for (const std::string& one : facts.DescribePlace({style->name()}).styles) AddName(styles, one);
  }
  for (const std::string& one : plain.styles) AddName(styles, one);
  layers.push_back(name);

  facts::Place place = facts.DescribePlace(layers);
  std::erase(place.lineage, name);
  if (place.name != name) place.lineage.push_back(place.name);
  place.name = name;
  place.synonyms = std::move(plain.synonyms);
  place.abstract = plain.abstract;
  place.styles = std::move(styles);
  return place;
}

}  // namespace diorama::expander
