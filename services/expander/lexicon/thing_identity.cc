#include "services/expander/lexicon/thing_identity.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/recent_cache.h"
#include "common/words.h"

namespace diorama::expander {
namespace {

using Role = Landmark::Role;

// The first sense alone loses "table"; past the third, nearly every word is an artifact.
constexpr size_t kCommonSenses = 3;
// Enough to reach the piece of furniture that a word seldom means outside a room.
constexpr size_t kLandmarkSenses = 5;

// The top of WordNet's tree (entity, physical entity, object, whole, artifact, instrumentality)
// says nothing of what a thing is like.
constexpr size_t kVagueLevels = 6;

bool IsThing(const Landmark* landmark) { return landmark && landmark->role == Role::kThing; }

// The thing of the facts that goes by one of the names of `sense`, in that very sense.
const facts::Catalog::Item* KnownAs(const Lexicon& lexicon, Sense sense) {
  for (const std::string& name : lexicon.wordnet.Names(sense)) {
    const auto* known = lexicon.facts.things().Find(name);
    if (known == nullptr || known->abstract()) continue;
    // A thing's other names are loose: lumber stands for a lumber rack, but not as a baseball bat.
    if (name != known->name() && lexicon.wordnet.NthSense(name, 1) != sense) continue;
    for (const Sense meant : lexicon.wordnet.Senses(name)) {
      if (meant == sense) return known;
      if (IsThing(lexicon.Nearest(lexicon.landmarks.things, meant))) break;
    }
  }
  return nullptr;
}

// `sense` must be below a landmark that has a `like`.
ThingIdentity Describe(const Lexicon& lexicon, const std::string& lemma, Sense sense) {
  ThingIdentity identity = {.name = lemma, .sense = sense};
  for (const Sense step : lexicon.WithAncestors(sense)) {
    const Landmark* landmark = Landmarks::At(lexicon.landmarks.things, step);
    const auto* known =
        landmark ? lexicon.facts.things().Find(landmark->like) : KnownAs(lexicon, step);
    if (known == nullptr) {
      // A broader term that the facts know in another sense would lend the wrong facts.
      std::string name = lexicon.wordnet.Names(step).front();
      if (step != sense && !lexicon.facts.things().Find(name)) identity.lineage.push_back(name);
      continue;
    }
    if (step == sense && !known->abstract()) return {.name = known->name(), .sense = sense};
    identity.lineage.push_back(known->name());
    break;
  }
  return identity;
}

std::string Objection(const Landmark* landmark) {
  if (landmark == nullptr) return "it is no physical object";
  if (landmark->role == Role::kUnwanted) return "it is not wanted in a room by default";
  return absl::StrCat("it is a kind of ", landmark->word);
}

ThingIdentity IdentifyLemma(const Lexicon& lexicon, const std::string& lemma,
                            const std::vector<std::string>& place_words) {
  std::vector<Sense> senses = lexicon.wordnet.Senses(lemma);
  // A proper name has no broader sense. Nobody means the city of Davenport.
  while (senses.size() > 1 && lexicon.wordnet.Ancestors(senses.front()).empty()) {
    senses.erase(senses.begin());
  }
  const Landmark* first = lexicon.Nearest(lexicon.landmarks.things, senses.front());
  ThingIdentity usual;
  if (first != nullptr && !first->like.empty()) usual = Describe(lexicon, lemma, senses.front());
  if (!IsThing(first)) usual.objection = Objection(first);
  if (first != nullptr && first->role != Role::kThing && first->role != Role::kNoThing)
    return usual;

  // A rarer sense needs a reason: it suits the place, or the facts know it.
  for (size_t i = 0; i < std::min(senses.size(), kLandmarkSenses); ++i) {
    const Landmark* landmark = lexicon.Nearest(lexicon.landmarks.things, senses[i]);
    if (!IsThing(landmark)) continue;
    const std::string gloss = absl::StrCat(" ", lexicon.wordnet.Gloss(senses[i]));
    const auto mentioned = [&](const std::string& word) {
      return absl::StrContains(gloss, " " + word);
    };
    const bool suits = i < kCommonSenses && absl::c_any_of(place_words, mentioned);
    ThingIdentity identity = Describe(lexicon, lemma, senses[i]);
    const bool known = identity.lineage.empty() && !IsThing(first) &&
                       (landmark->word == lemma || (first == nullptr && i == 1));
    if (suits || known) return identity;
  }
  return usual;
}

Sense CertainSense(const WordNet& wordnet, const facts::Thing& thing) {
  const std::vector<Sense> senses = wordnet.Senses(thing.name);
  if (senses.size() == 1 && wordnet.IsArtifact(senses[0])) return senses[0];
  if (senses.empty() || thing.lineage.empty()) return kNoSense;
  const std::vector<Sense> parents = wordnet.Senses(thing.lineage.front());
  for (const Sense sense : senses) {
    if (!wordnet.IsArtifact(sense)) continue;
    for (const Sense broader : wordnet.Ancestors(sense)) {
      if (absl::c_linear_search(parents, broader)) return sense;
    }
  }
  return kNoSense;
}

struct WordNetNames {
  std::vector<std::string> synonyms;
  std::vector<std::string> lineage;
};

WordNetNames FindWordNetNames(const Lexicon& lexicon, const facts::Thing& thing) {
  const WordNet& wordnet = lexicon.wordnet;
  const Sense sense = CertainSense(wordnet, thing);
  WordNetNames found;
  if (sense == kNoSense) return found;
  // Where the facts know a word, they have said how it stands to this thing.
  const auto add = [&](const std::string& name, Sense meant, std::vector<std::string>& names) {
    if (name == thing.name || lexicon.facts.things().Find(name) != nullptr) return;
    if (wordnet.NthSense(name, 1) == meant) names.push_back(name);
  };
  for (const std::string& name : wordnet.Names(sense)) add(name, sense, found.synonyms);
  const std::vector<Sense> ancestors = wordnet.Ancestors(sense);
  for (size_t i = 0; i + kVagueLevels < ancestors.size(); ++i) {
    add(wordnet.Names(ancestors[i]).front(), ancestors[i], found.lineage);
  }
  return found;
}

}  // namespace

ThingIdentity IdentifyThing(const Lexicon& lexicon, const std::string& word,
                            const std::vector<std::string>& place_words) {
  if (HasName(facts::kShellParts, word)) return {.objection = "it is part of the room itself"};
  const auto* known = lexicon.Find(lexicon.facts.things(), word);
  if (known != nullptr && !known->abstract()) return {.name = known->name()};

  ThingIdentity best = {.objection = "WordNet has no such noun"};
  const std::vector<std::string> lemmas = lexicon.Lemmas(word);
  for (auto lemma = lemmas.rbegin(); lemma != lemmas.rend(); ++lemma) {
    ThingIdentity identity = IdentifyLemma(lexicon, *lemma, place_words);
    if (!best.objection.empty() || identity.objection.empty()) best = std::move(identity);
  }
  // The name of a broad kind is a thing only where a landmark says which is meant.
  if (known != nullptr && !lexicon.FindConcrete(lexicon.facts.things(), best.name)) {
    return {.name = lexicon.facts.ExampleOf(known->name()), .objection = "it is too vague"};
  }
  return best;
}

bool UsuallyMeansOtherwise(const Lexicon& lexicon, const std::string& word) {
  const auto* known = lexicon.Find(lexicon.facts.things(), word);
  const std::vector<std::string> lemmas = lexicon.Lemmas(word);
  if (known == nullptr || lemmas.empty()) return false;
  const Sense usual = lexicon.wordnet.NthSense(lemmas.front(), 1);
  if (HasName(lemmas, known->name()) || word == known->name())
    return lexicon.wordnet.IsAnimal(usual);
  return !IdentifyLemma(lexicon, lemmas.front(), {}).objection.empty();
}

bool MayMeanAThing(const Lexicon& lexicon, const std::string& lemma) {
  return absl::c_any_of(lexicon.wordnet.Senses(lemma), [&](Sense sense) {
    return IsThing(lexicon.Nearest(lexicon.landmarks.things, sense));
  });
}

void AddWordNetNames(const Lexicon& lexicon, facts::Thing& thing) {
  // Every room asks this of dozens of things, and mostly of the same ones.
  constexpr size_t kKeptBytes = size_t{4} << 20;
  constexpr size_t kUsualBytes = 256;
  static auto& known = *new RecentCache<WordNetNames>(kKeptBytes);
  const std::string key =
      absl::StrCat(lexicon.version, lexicon.wordnet_files.front().bytes().size(), "\n", thing.name,
                   "\n", thing.lineage.empty() ? "" : thing.lineage.front());
  std::shared_ptr<const WordNetNames> names = known.Find(key);
  if (names == nullptr) {
    names = known.Keep(key, std::make_shared<const WordNetNames>(FindWordNetNames(lexicon, thing)),
                       kUsualBytes);
  }
  for (const std::string& name : names->synonyms) AddName(thing.synonyms, name);
  for (const std::string& name : names->lineage) AddName(thing.lineage, name);
}

}  // namespace diorama::expander
