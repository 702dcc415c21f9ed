#include "services/expander/harvest/evidence.h"

#include <array>
#include <cmath>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/words.h"

namespace diorama::expander {
namespace {

// How much of an edge's weight counts if it is about another name of the place.
constexpr double kSynonymShare = 0.7;

// As edge weights. Few parts are stated, and those few are what a place is made of.
constexpr double kPartFactor = 2;
constexpr double kWordNetWeight = 2.5;

// In a definition, a singular word after one of these is a noun: "a can", but not "you can".
constexpr std::array<absl::string_view, 8> kBeforeNouns = {"a",   "an",   "the", "or",
                                                           "and", "with", "for", "of"};

struct PooledName {
  std::string name;
  double share = 1;
  Reach reach = Reach::kHere;
};

class NamePool {
 public:
  NamePool(const Lexicon& lexicon, const PlaceMatch& match, Sources sources) : lexicon_(lexicon) {
    Add(match.name, 1);
    const facts::Catalog::Item& like = *lexicon.facts.places().Find(match.like);
    if (match.like == match.name) {
      for (const std::string& synonym : like.synonyms) Add(synonym, kSynonymShare);
    }
    if (sources.wordnet) AddNamesOf(match.sense, kSynonymShare);
    // Edges do not say which sense they mean: "house" is a synonym of theater.
    const auto add_if_alike = [&](absl::string_view name) {
      const absl::StatusOr<PlaceMatch> other = FindPlace(lexicon, {std::string(name)});
      if (other.ok() && other->like == match.like) AddIfIndoors(other->name, kSynonymShare);
    };
    for (const Edge& edge : lexicon.edges.From(match.name, Link::kSynonym)) add_if_alike(edge.end);
    for (const Edge& edge : lexicon.edges.To(match.name, Link::kSynonym)) add_if_alike(edge.start);

    reach_ = Reach::kAlike;
    Add(like.name(), kBroaderShare);
    reach_ = Reach::kBroader;
    for (const auto* broader : like.lineage) Add(broader->name(), kBroaderShare);
    if (!sources.wordnet) return;
    for (const Sense broader : lexicon.wordnet.Ancestors(match.sense)) {
      AddNamesOf(broader, kBroaderShare);
    }
  }

  const std::vector<PooledName>& names() const { return names_; }

 private:
  void Add(const std::string& name, double share) {
    if (absl::c_any_of(names_, [&](const PooledName& old) { return old.name == name; })) return;
    names_.push_back({name, share, reach_});
    names_.push_back({name + "s", share, reach_});
  }

  // A name counts only if it usually means a room.
  void AddIfIndoors(const std::string& name, double share) {
    const Sense usual = lexicon_.wordnet.NthSense(name, 1);
    if (usual != kNoSense && usual == IndoorSense(lexicon_, name)) Add(name, share);
  }

  void AddNamesOf(Sense sense, double share) {
    for (const std::string& name : lexicon_.wordnet.Names(sense)) {
      if (lexicon_.wordnet.NthSense(name, 1) == sense) AddIfIndoors(name, share);
    }
  }

  const Lexicon& lexicon_;
  Reach reach_ = Reach::kHere;  // Of the names that are being added.
  std::vector<PooledName> names_;
};

void GatherEdges(const Lexicon& lexicon, const PooledName& place, std::vector<Evidence>& evidence) {
  for (const Link link : {Link::kAtLocation, Link::kPartOf}) {
    const bool part = link == Link::kPartOf;
    for (const Edge& edge : lexicon.edges.To(place.name, link)) {
      evidence.push_back(
          {.word = std::string(edge.start),
           .weight = place.share * EvidenceOf(edge) * (part ? kPartFactor : 1),
           .reach = place.reach,
           .source = "conceptnet",
           .reason = absl::StrFormat("%s %s, weight %.3g", part ? "PartOf" : "AtLocation",
                                     place.name, edge.weight)});
    }
  }
}

void GatherWordNet(const Lexicon& lexicon, const PlaceMatch& match,
                   std::vector<Evidence>& evidence) {
  const auto add = [&](const std::string& word, const char* reason) {
    evidence.push_back({.word = word,
                        .weight = kWordNetWeight,
                        .defining = true,
                        .source = "wordnet",
                        .reason = absl::StrCat(reason, WithArticle(match.name))});
  };
  for (const Sense part : lexicon.wordnet.Parts(match.sense)) {
    // Of "cabinet" and "locker", a locker room has the second.
    const std::vector<std::string> names = lexicon.wordnet.Names(part);
    const auto named =
        absl::c_find_if(names, [&](const std::string& n) { return match.name.starts_with(n); });
    add(named == names.end() ? names.front() : *named, "a part of ");
  }
  // Any word of a definition may be a verb, so only things with facts are believed.
  const std::vector<std::string> words = GlossWords(lexicon.wordnet, match.sense);
  const facts::Catalog& things = lexicon.facts.things();
  for (size_t i = 1; i < words.size(); ++i) {
    const std::string pair = i + 1 < words.size() ? words[i] + " " + words[i + 1] : "";
    if (lexicon.FindConcrete(things, pair)) {
      add(pair, "in the definition of ");
      ++i;
    } else if (lexicon.FindConcrete(things, words[i]) &&
               (words[i].ends_with('s') || HasName(kBeforeNouns, words[i - 1]))) {
      add(words[i], "in the definition of ");
    }
  }
}

}  // namespace

double EvidenceOf(const Edge& edge) { return std::sqrt(std::max(0.0F, edge.weight)); }

std::vector<Evidence> GatherEvidence(const Lexicon& lexicon, const PlaceMatch& match,
                                     Sources sources) {
  std::vector<Evidence> evidence;
  if (sources.conceptnet && lexicon.edges.count > 0) {
    const NamePool pool(lexicon, match, sources);
    for (const PooledName& place : pool.names()) GatherEdges(lexicon, place, evidence);
  }
  // A place's own facts say more than its definition.
  if (sources.wordnet && !(sources.starter && match.like == match.name)) {
    GatherWordNet(lexicon, match, evidence);
  }
  absl::c_stable_sort(evidence, [](const Evidence& a, const Evidence& b) {
    return a.reach != b.reach ? a.reach < b.reach : a.weight > b.weight;
  });
  return evidence;
}

}  // namespace diorama::expander
