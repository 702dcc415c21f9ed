#include <algorithm>
#include <iostream>

#include "absl/algorithm/container.h"
#include "absl/strings/str_format.h"
#include "bench/expander/sections.h"
#include "common/random.h"
#include "common/status.h"
#include "common/words.h"
#include "services/expander/handler.h"
#include "services/expander/lexicon/lexicon.h"

namespace diorama::expander {
namespace {

constexpr size_t kSample = 200;
constexpr int kFurnishedObjects = 15;

// Every kind of room, shop and workplace, by its first name. Some are outdoors, and count as
// misses.
std::vector<std::string> AllPlaces(const WordNet& wordnet) {
  std::vector<Sense> senses;
  for (const char* root : {"room", "shop", "workplace"})
    senses.push_back(wordnet.NthSense(root, 1));
  std::vector<std::string> names;
  for (size_t i = 0; i < senses.size(); ++i) {
    names.push_back(wordnet.Names(senses[i]).front());
    for (const Sense kind : wordnet.Narrower(senses[i])) senses.push_back(kind);
  }
  absl::c_sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

}  // namespace

absl::Status MeasureCoverage(const Bench& bench) {
  ASSIGN_OR_RETURN(const auto handler, Handler::Open(bench.Home("coverage")));
  const Lexicon& lexicon = handler->lexicon();
  std::vector<std::string> names = AllPlaces(lexicon.wordnet);
  const size_t all = names.size();
  Random(1).Shuffle(names);
  names.resize(std::min(all, kSample));

  int furnished = 0;
  for (const std::string& name : names) {
    v1::ExpandRequest request;
    request.set_prompt(name);
    request.set_seed(1);
    const auto expansion = handler->Expand(request);
    if (!expansion.ok()) {
      if (bench.verbose) std::cout << "  " << expansion.status().message() << "\n";
      continue;
    }
    int objects = 0;
    for (const v1::Thing& item : expansion->items()) objects += item.count();
    furnished += objects >= kFurnishedObjects ? 1 : 0;
    const std::string like = FindPlace(lexicon, SplitWords(name)).value_or(PlaceMatch{}).like;
    if (bench.verbose) std::cout << "  " << name << ": " << like << "\n";
  }
  std::cout << absl::StrFormat(
      "Of %d of WordNet's %d rooms, shops and workplaces, %d (%.0f%%) have %d objects or more\n\n",
      names.size(), all, furnished, 100.0 * furnished / static_cast<double>(names.size()),
      kFurnishedObjects);
  return absl::OkStatus();
}

}  // namespace diorama::expander
