#include "services/expander/outdoors/site_finder.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "common/facts/building_entries.h"
#include "common/facts/landscape_lines.h"
#include "services/expander/building/building_finder.h"
#include "services/expander/lexicon/place_finder.h"

namespace diorama::expander {
namespace {

using Item = facts::Catalog::Item;

constexpr size_t kMaxNameWords = 4;
// A rarer sense is not what a word means alone.
constexpr size_t kUsualSenses = 2;
// After a building's name: the abstract site that it and its kinds stand in.
constexpr char kGrounds[] = " grounds";

std::string Last(const std::vector<std::string>& words, size_t count) {
  return absl::StrJoin(words.end() - static_cast<ptrdiff_t>(count), words.end(), " ");
}

const Item* Entry(const Lexicon& lexicon, const std::string& mark, const std::string& name) {
  if (const Item* entry = lexicon.facts.places().Find(mark + name)) return entry;
  for (const std::string& singular : lexicon.wordnet.Singulars(name)) {
    if (const Item* entry = lexicon.facts.places().Find(mark + singular)) return entry;
  }
  return nullptr;
}

const Item* ConcreteSite(const Lexicon& lexicon, const std::string& name) {
  const Item* entry = Entry(lexicon, facts::kSiteMark, name);
  return entry == nullptr || entry->entries.front().is_base ? nullptr : entry;
}

bool IsInTheOpen(const Lexicon& lexicon, Sense sense) {
  const Landmark* landmark = lexicon.Nearest(lexicon.landmarks.places, sense);
  return landmark != nullptr && landmark->role == Landmark::Role::kOutdoors;
}

// A site that the definition starts by naming: a fen is "low-lying wet land", a copse "a dense
// growth of bushes".
const Item* NamedInGloss(const Lexicon& lexicon, Sense sense) {
  constexpr size_t kGenusWords = 8;
  const std::vector<std::string> words = GlossWords(lexicon.wordnet, sense);
  for (size_t i = 0; i < std::min(words.size(), kGenusWords); ++i) {
    if (const Item* entry = ConcreteSite(lexicon, words[i])) return entry;
  }
  return nullptr;
}

const Item* NearestKind(const Lexicon& lexicon, Sense sense) {
  for (const Sense step : lexicon.WithAncestors(sense)) {
    for (const std::string& name : lexicon.wordnet.Names(step)) {
      const Item* entry = ConcreteSite(lexicon, name);
      const std::vector<Sense> senses = lexicon.wordnet.Senses(name);
      const auto usual =
          std::ranges::find_if(senses, [&](Sense one) { return IsInTheOpen(lexicon, one); });
      if (entry != nullptr && (usual == senses.end() ? senses.front() : *usual) == step)
        return entry;
    }
  }
  return nullptr;
}

}  // namespace

std::optional<SiteMatch> FindKnownSite(const Lexicon& lexicon,
                                       const std::vector<std::string>& words, bool added) {
  for (size_t count = std::min(words.size(), kMaxNameWords); count > 0; --count) {
    const std::string name = Last(words, count);
    const std::string mark = facts::SiteEntry(facts::kAddedMark);
    const Item* whole = ConcreteSite(lexicon, name);
    const std::string own = whole == nullptr ? name : facts::NameOfSite(whole->name());
    const Item* part = added ? Entry(lexicon, mark, name) : nullptr;
    if (added && part == nullptr) part = Entry(lexicon, mark, own);
    if (part != nullptr) {
      return SiteMatch{part->name().substr(mark.size()), part->name(), count};
    }
    if (whole != nullptr) return SiteMatch{own, whole->name(), count};
  }
  return std::nullopt;
}

std::optional<SiteMatch> FindSiteByKind(const Lexicon& lexicon,
                                        const std::vector<std::string>& words) {
  const absl::Status indoors = FindPlace(lexicon, words).status();
  if (indoors.ok()) return std::nullopt;
  const bool is_outdoors = indoors.GetPayload(kOutdoors).has_value();
  for (size_t count = std::min(words.size(), kMaxNameWords); count > 0; --count) {
    const std::string name = Last(words, count);
    const std::vector<std::string> lemmas = lexicon.Lemmas(name);
    if (lemmas.empty()) continue;
    if (!is_outdoors && lexicon.Find(lexicon.facts.things(), name) != nullptr) break;
    std::vector<Sense> senses = lexicon.wordnet.Senses(lemmas.front());
    senses.resize(std::min(senses.size(), is_outdoors ? kUsualSenses : 1));
    if (is_outdoors) std::erase_if(senses, [&](Sense one) { return !IsInTheOpen(lexicon, one); });
    for (const Sense sense : senses) {
      const Item* entry = NearestKind(lexicon, sense);
      if (entry == nullptr && is_outdoors) entry = NamedInGloss(lexicon, sense);
      if (entry != nullptr) return SiteMatch{lemmas.front(), entry->name(), count};
    }
    if (!is_outdoors) break;
    return SiteMatch{lemmas.front(), facts::SiteEntry(facts::kAnySite), count};
  }
  return std::nullopt;
}

bool EndsIndoors(const Lexicon& lexicon, const std::vector<std::string>& words, size_t least) {
  for (size_t count = std::min(words.size(), kMaxNameWords); count >= least && count > 0; --count) {
    const std::string name = Last(words, count);
    if (lexicon.FindConcrete(lexicon.facts.places(), name) != nullptr) return true;
    if (Entry(lexicon, facts::kWhole, name) != nullptr && IsBuilding(lexicon, name)) return true;
  }
  return false;
}

std::string SiteOfBuilding(const Lexicon& lexicon, const std::string& name,
                           const std::string& entry) {
  std::vector<std::string> kinds = {name, NameOfBuilding(entry)};
  if (const Item* building = lexicon.facts.places().Find(entry)) {
    for (const Item* broader : building->lineage) kinds.push_back(NameOfBuilding(broader->name()));
  }
  for (const std::string& kind : kinds) {
    for (const std::string& site : {kind, kind + kGrounds}) {
      if (const Item* found = lexicon.facts.places().Find(facts::SiteEntry(site)))
        return found->name();
    }
  }
  return facts::SiteEntry(facts::kAnySite);
}

}  // namespace diorama::expander
