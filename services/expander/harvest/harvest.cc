#include "services/expander/harvest/harvest.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "common/words.h"
#include "services/expander/harvest/evidence.h"
#include "services/expander/lexicon/thing_identity.h"

namespace diorama::expander {
namespace {

// Several times what ConceptNet has for its best-known place.
constexpr size_t kMaxEvidence = 5000;

// The most of the floor that one thing may cover: a car in a garage.
constexpr double kMaxFloorShare = 0.3;

// How much of a thing's evidence passes to the furniture that it is found on, and back.
constexpr double kHolderShare = 0.5;
constexpr double kContentsShare = 0.25;

// A thing with no facts of its own has a guessed size and seldom a model.
constexpr double kStrangerFactor = 0.3;
constexpr double kUselessFactor = 0.7;
// Evidence: more than one person has said so.
constexpr double kWellAttested = 1.4;
// The share of all that is said of where a thing is, for it to be at home there.
constexpr double kAtHomeShare = 0.3;

struct Candidate {
  Finding finding;
  facts::Thing thing;
  std::vector<std::string> words;  // As the edges have it.
  double direct = 0;
  double broad = 0;
  double vouched = 0;
  Reach nearest = Reach::kBroader;
  std::vector<Edge> locations;  // Everywhere that it is found.
  double everywhere = 0;
};

bool StandsOnFloor(const facts::Thing& thing) {
  return absl::c_any_of(thing.relations, [](const facts::Relation& relation) {
    return relation.label == Label::kOnTop && relation.object == "floor";
  });
}

// A light, a switch or a rug: what any room may have.
bool IsFitting(const facts::Thing& thing) {
  return HasName(thing.traits, "fitted") || !(StandsOnFloor(thing) || IsRaised(thing));
}

bool RestsOn(const facts::Thing& thing, const facts::Thing& host) {
  return absl::c_any_of(thing.relations, [&](const facts::Relation& relation) {
    return relation.label == Label::kOnTop && IsA(host, relation.object);
  });
}

class Harvester {
 public:
  Harvester(const Lexicon& lexicon, const PlaceMatch& match)
      : lexicon_(lexicon),
        place_(lexicon.facts.DescribePlace({match.like})),
        place_words_({match.name, match.like}) {}

  void Weigh(const Evidence& evidence) {
    Candidate* candidate = Admit(evidence.word, evidence.source, evidence.reason);
    if (candidate == nullptr) return;
    (evidence.reach == Reach::kHere ? candidate->direct : candidate->broad) += evidence.weight;
    candidate->nearest = std::min(candidate->nearest, evidence.reach);
    candidate->finding.defining = candidate->finding.defining || evidence.defining;
  }

  // A pillow is found on a bed, so where there are pillows there is a bed; and the other way round.
  void LetThingsVouch() {
    const size_t count = candidates_.size();
    for (size_t i = 0; i < count; ++i) {
      const Candidate& voucher = Locate(candidates_[i]);
      if (voucher.direct == 0) continue;
      const std::string& name = voucher.finding.name;
      for (const Edge& edge : voucher.locations) {
        Vouch(edge.end, voucher, absl::StrCat(name, " AtLocation ", edge.end),
              kHolderShare * voucher.direct * EvidenceOf(edge) / voucher.everywhere);
      }
      if (!StandsOnFloor(voucher.thing)) continue;
      const std::vector<Edge> contents = lexicon_.edges.To(voucher.finding.name, Link::kAtLocation);
      double most = 0;
      for (const Edge& edge : contents) most = std::max(most, EvidenceOf(edge));
      for (const Edge& edge : contents) {
        // Someone has seen nearly everything on a table.
        if (EvidenceOf(edge) < kWellAttested) continue;
        Vouch(edge.start, voucher, "AtLocation " + name,
              kContentsShare * voucher.direct * EvidenceOf(edge) / most);
      }
    }
  }

  Harvest Rank() && {
    for (Candidate& candidate : candidates_) {
      const bool used = absl::c_any_of(candidate.words, [&](const std::string& word) {
        return !lexicon_.edges.From(word, Link::kUsedFor).empty();
      });
      // The paper's test, for what little else speaks for.
      if (!used && candidate.thing.abstract && !candidate.finding.defining &&
          candidate.direct < kWellAttested) {
        harvest_.rejected.push_back({candidate.finding.name, candidate.finding.source,
                                     "it has no UsedFor edge, and is like no known thing"});
        continue;
      }
      if (!BelongsHere(Locate(candidate))) {
        harvest_.rejected.push_back({candidate.finding.name, candidate.finding.source,
                                     "it is only said to be in a broader kind of place"});
        continue;
      }
      candidate.finding.score = Score(candidate) * (used ? 1 : kUselessFactor);
      candidate.finding.direct = candidate.direct > 0;
      if (candidate.finding.score > 0) harvest_.findings.push_back(std::move(candidate.finding));
    }
    std::vector<Finding>& findings = harvest_.findings;
    std::ranges::stable_sort(findings, std::greater(), &Finding::score);
    for (size_t i = findings.size(); i-- > 0;) findings[i].score /= findings.front().score;
    return std::move(harvest_);
  }

 private:
  // That beds are found in rooms puts none in a bank. But every room has a light, and a till is
  // seldom found anywhere but in a store.
  static bool BelongsHere(const Candidate& candidate) {
    if (candidate.nearest != Reach::kBroader || candidate.vouched > 0) return true;
    const double said = candidate.broad / kBroaderShare;
    return IsFitting(candidate.thing) ||
           (said >= kWellAttested && said >= kAtHomeShare * candidate.everywhere);
  }

  static double Score(const Candidate& candidate) {
    const auto share = [&](double part) {
      return part == 0 ? 0 : part / std::max(part, candidate.everywhere);
    };
    // What is said of a broader place counts less for a thing that is mostly found elsewhere.
    const double evidence =
        candidate.direct + candidate.vouched + candidate.broad * std::sqrt(share(candidate.broad));
    const double particularity = share(evidence);
    // Metres across its largest face: a room is known by its furniture, not by its spoons.
    const facts::Size& size = *candidate.thing.size;
    const double span = std::sqrt(size.width * std::max(size.height, size.depth));
    return evidence * std::sqrt(std::sqrt(particularity)) * std::sqrt(std::min(span, 1.0)) *
           (candidate.finding.lineage.empty() ? 1 : kStrangerFactor);
  }

  Candidate& Locate(Candidate& candidate) const {
    if (!candidate.locations.empty()) return candidate;
    for (const std::string& word : candidate.words) {
      for (const Edge& edge : lexicon_.edges.From(word, Link::kAtLocation)) {
        candidate.locations.push_back(edge);
        candidate.everywhere += EvidenceOf(edge);
      }
    }
    return candidate;
  }

  // Only if one can rest on the other: being found in a cart or near a bath says little.
  void Vouch(absl::string_view word, const Candidate& voucher, const std::string& reason,
             double weight) {
    const auto* known = lexicon_.FindConcrete(lexicon_.facts.things(), std::string(word));
    if (known == nullptr || !(weight > 0)) return;
    const auto [described, is_new] = described_.try_emplace(known);
    if (is_new) described->second = lexicon_.facts.DescribeThing({known->name()});
    const facts::Thing& other = described->second;
    if (!RestsOn(voucher.thing, other) && !RestsOn(other, voucher.thing)) return;
    if (Candidate* candidate = Admit(std::string(word), "conceptnet", reason))
      candidate->vouched += weight;
  }

  ThingIdentity Identify(const std::string& word) const {
    if (UsuallyMeansOtherwise(lexicon_, word))
      return {.objection = "it usually means something else"};
    if (UsuallyMeansARoom(lexicon_, word)) return {.objection = "it is a kind of room"};
    ThingIdentity identity = IdentifyThing(lexicon_, word, place_words_);
    const std::vector<std::string> words = SplitWords(word);
    if (identity.objection.empty() || words.size() != 2 || !lexicon_.Lemmas(word).empty())
      return identity;
    // A comfortable chair and a kitchen chair are chairs, but a fax machine is no mere machine.
    const bool plain = lexicon_.Lemmas(words[0]).empty() || HasName(place_words_, words[0]);
    return plain && lexicon_.FindConcrete(lexicon_.facts.things(), words[1]) ? Identify(words[1])
                                                                             : identity;
  }

  // Null if the word is no thing for this room.
  Candidate* Admit(const std::string& word, const std::string& source, const std::string& reason) {
    const auto [entry, is_new] = by_word_.try_emplace(word, nullptr);
    if (!is_new) return entry->second;
    const auto reject = [&](std::string why) {
      harvest_.rejected.push_back({word, source, std::move(why)});
      return nullptr;
    };
    const ThingIdentity identity = Identify(word);
    if (!identity.objection.empty()) return reject(identity.objection);
    if (UsuallyMeansARoom(lexicon_, identity.name)) return reject("it is a kind of room");

    const bool stranger = !identity.lineage.empty();
    Candidate*& same = by_meaning_[stranger ? absl::StrCat(identity.sense) : identity.name];
    if (same == nullptr) {
      facts::Thing thing = lexicon_.facts.DescribeThing(
          {stranger ? identity.lineage.back() : identity.name}, place_);
      if (!Fits(thing)) return reject("it does not fit in such a room");
      same = &candidates_.emplace_back();
      same->finding = {
          .name = identity.name, .lineage = identity.lineage, .source = source, .reason = reason};
      if (!HasName(lexicon_.Lemmas(word), identity.name) && word != identity.name) {
        absl::StrAppend(&same->finding.reason, ", as ", Quoted(word));
      }
      same->thing = std::move(thing);
      same->words = {identity.name};
    }
    AddName(same->words, word);
    if (!PossibleSingulars(word).empty()) same->finding.several = true;
    return entry->second = same;
  }

  bool Fits(const facts::Thing& thing) const {
    if (!thing.size) return false;
    const double floor = thing.size->width * thing.size->depth;
    return !(place_.area && floor > kMaxFloorShare * place_.area->high) &&
           !(place_.height && thing.size->height > place_.height->low);
  }

  const Lexicon& lexicon_;
  facts::Place place_;
  std::vector<std::string> place_words_;
  std::deque<Candidate> candidates_;
  absl::flat_hash_map<std::string, Candidate*> by_word_;
  absl::flat_hash_map<std::string, Candidate*> by_meaning_;
  absl::flat_hash_map<const facts::Catalog::Item*, facts::Thing> described_;
  Harvest harvest_;
};

// At up to about 100 KB each.
constexpr size_t kMaxHarvests = 512;

Harvest HarvestPlace(const Lexicon& lexicon, const PlaceMatch& match, Sources sources) {
  std::vector<Evidence> evidence = GatherEvidence(lexicon, match, sources);
  if (evidence.empty()) return {};
  if (evidence.size() > kMaxEvidence) evidence.resize(kMaxEvidence);
  Harvester harvester(lexicon, match);
  for (const Evidence& one : evidence) harvester.Weigh(one);
  if (sources.conceptnet) harvester.LetThingsVouch();
  return std::move(harvester).Rank();
}

}  // namespace

std::shared_ptr<const Harvest> HarvestCache::Get(const Lexicon& lexicon, const PlaceMatch& match,
                                                 Sources sources) const {
  const std::string key = absl::StrCat(sources.starter, sources.conceptnet, sources.wordnet,
                                       match.sense, "\n", match.like, "\n", match.name);
  {
    const std::lock_guard lock(mutex_);
    if (const auto found = harvests_.find(key); found != harvests_.end()) return found->second;
  }
  const auto harvest = std::make_shared<const Harvest>(HarvestPlace(lexicon, match, sources));
  const std::lock_guard lock(mutex_);
  if (harvests_.size() >= kMaxHarvests) harvests_.clear();
  return harvests_[key] = harvest;
}

}  // namespace diorama::expander
