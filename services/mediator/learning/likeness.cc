#include "services/mediator/learning/likeness.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>

#include "absl/container/flat_hash_map.h"

namespace diorama::mediator::learning {
namespace {

// The weights of a sentence's parts, against 1 for its verb and its first noun.
constexpr float kDoer = 0.45F;
constexpr float kNamedObject = 0.65F;
constexpr float kOtherVerb = 0.6F;
constexpr float kPreposition = 0.4F;
constexpr float kPhrasalVerb = 0.3F;
constexpr float kDeed = 0.6F;
constexpr float kEachLaterNoun = 0.9F;
// A noun that is used once says little of which event it is in.
constexpr float kLoneNoun = 0.6F;
// A word's senses against the word itself, and a broader sense against its own.
constexpr float kSenses = 0.55F;
constexpr float kBroaderSense = 0.6F;
constexpr size_t kMostSenses = 3;

// The part of the words' likeness that is lost when two come at quite different moments.
constexpr float kByMoment = 0.5F;
constexpr double kMomentSpread = 0.22;
constexpr int kMomentSteps = 256;
// The neighbouring sentences, and those next but one against them.
constexpr float kNeighbours = 0.3F;
constexpr float kFarNeighbour = 0.5F;
// An account seldom tells one event twice.
constexpr float kSameAccount = 0.5F;

using Weights = std::map<int, float>;

std::vector<std::pair<int, float>> UnitVector(const Weights& weights) {
  float squares = 0;
  for (const auto& [feature, weight] : weights) squares += weight * weight;
  std::vector<std::pair<int, float>> vector(weights.begin(), weights.end());
  for (auto& [feature, weight] : vector) weight /= std::sqrt(squares);
  return vector;
}

// Numbers words and senses, and weighs them for a clause. Feature 0 is the end of an account.
class Features {
 public:
  Features(const std::vector<Clause>& clauses, const Dictionary& dictionary)
      : dictionary_(dictionary) {
    for (const Clause& clause : clauses) {
      for (const std::string& noun : clause.nouns) ++uses_[noun];
      for (const std::string& noun : clause.subjects) ++uses_[noun];
    }
  }

  int count() const { return static_cast<int>(numbers_.size()) + 1; }

  Weights Of(const Clause& clause) {
    Weights weights;
    const auto add_word = [&](const WordNet& words, const std::string& word, float weight) {
      weights[Number(word)] += weight;
      AddSenses(words, word, weight, weights);
    };
    const auto add_noun = [&](const std::string& noun, float weight) {
      add_word(dictionary_.nouns(), noun, weight * (uses_[noun] == 1 ? kLoneNoun : 1));
    };
    if (!clause.verb.empty()) add_word(dictionary_.verbs(), clause.verb, 1);
    if (clause.deed != Deed::kOther && clause.deed != Deed::kShowing) {
      weights[Number("!" + std::to_string(static_cast<int>(clause.deed)))] += kDeed;
    }
    if (!clause.particle.empty()) {
      const std::string phrase = clause.verb + " " + clause.particle;
      weights[Number(phrase)] += kPhrasalVerb;
      AddSenses(dictionary_.verbs(), phrase, 1, weights);
    }
    for (const std::string& v : clause.other_verbs) add_word(dictionary_.verbs(), v, kOtherVerb);
    for (const std::string& noun : clause.subjects) add_noun(noun, 1);
    float weight = 1;
    for (const std::string& noun : clause.nouns) {
      add_noun(noun, std::exchange(weight, weight * kEachLaterNoun));
    }
    for (const std::string& name : clause.doers) weights[Number("<" + name)] += kDoer;
    for (const std::string& name : clause.names) weights[Number(">" + name)] += kNamedObject;
    for (const std::string& word : clause.prepositions) weights[Number("-" + word)] += kPreposition;
    return weights;
  }

 private:
  int Number(const std::string& key) { return numbers_.try_emplace(key, count()).first->second; }

  void AddSenses(const WordNet& words, const std::string& word, float weight, Weights& weights) {
    const std::string part = &words == &dictionary_.nouns() ? "#n" : "#v";
    const auto [known, is_new] = senses_.try_emplace(part + word);
    if (is_new) {
      Weights found;
      const std::vector<Sense> senses = words.Senses(word);
      for (size_t i = 0; i < std::min(senses.size(), kMostSenses); ++i) {
        const float rank = static_cast<float>(i + 1);
        found[Number(part + std::to_string(senses[i]))] += 1 / rank;
        for (const Sense broader : words.Broader(senses[i])) {
          found[Number(part + std::to_string(broader))] += kBroaderSense / rank;
        }
      }
      known->second = UnitVector(found);
    }
    for (const auto& [feature, share] : known->second) weights[feature] += kSenses * weight * share;
  }

  const Dictionary& dictionary_;
  absl::flat_hash_map<std::string, int> uses_;
  absl::flat_hash_map<std::string, int> numbers_;
  absl::flat_hash_map<std::string, std::vector<std::pair<int, float>>> senses_;
};

}  // namespace

void Likeness::Space::Index(const std::vector<int>& sample, int features) {
  holders.resize(features);
  for (size_t i = 0; i < sample.size(); ++i) {
    for (const auto& [feature, weight] : vectors[sample[i]]) {
      holders[feature].emplace_back(i, weight);
    }
  }
}

void Likeness::Space::AddProducts(int clause, float weight, std::span<float> row) const {
  for (const auto& [feature, own] : vectors[clause]) {
    for (const auto& [holder, other] : holders[feature]) row[holder] += weight * own * other;
  }
}

Likeness::Likeness(const std::vector<Clause>& clauses, std::vector<int> sample,
                   const Dictionary& dictionary)
    : clauses_(clauses), sample_(std::move(sample)) {
  Features features(clauses, dictionary);
  for (const Clause& clause : clauses) words_.vectors.push_back(UnitVector(features.Of(clause)));
  const auto neighbours = [&](int clause, int step) {
    Weights weights;
    for (const auto& [at, share] :
         {std::pair(clause + step, 1.F), {clause + 2 * step, kFarNeighbour}}) {
      if (at < 0 || at >= std::ssize(clauses) || clauses[at].account != clauses[clause].account) {
        if (at == clause + step) weights[0] = 1;
        break;
      }
      for (const auto& [feature, weight] : words_.vectors[at]) weights[feature] += share * weight;
    }
    return UnitVector(weights);
  };
  for (int i = 0; i < std::ssize(clauses); ++i) {
    before_.vectors.push_back(neighbours(i, -1));
    after_.vectors.push_back(neighbours(i, 1));
  }
  for (Space* space : {&words_, &before_, &after_}) space->Index(sample_, features.count());
  for (int step = 0; step < kMomentSteps; ++step) {
    const double spreads = step / (kMomentSteps * kMomentSpread);
    nearness_.push_back(1 - kByMoment + kByMoment * std::exp(-spreads * spreads / 2));
  }
}

void Likeness::Compare(int clause, std::span<float> row) const {
  std::ranges::fill(row, 0.F);
  words_.AddProducts(clause, 1, row);
  const Clause& own = clauses_[clause];
  for (size_t i = 0; i < row.size(); ++i) {
    const Clause& other = clauses_[sample_[i]];
    row[i] *= nearness_[static_cast<int>(std::abs(own.moment - other.moment) * kMomentSteps)];
    if (own.account == other.account) row[i] -= kSameAccount;
  }
  before_.AddProducts(clause, kNeighbours / 2, row);
  after_.AddProducts(clause, kNeighbours / 2, row);
}

float Likeness::OfWords(int one, int other) const {
  float product = 0;
  const Vector& others = words_.vectors[other];
  auto at = others.begin();
  for (const auto& [feature, weight] : words_.vectors[one]) {
    while (at != others.end() && at->first < feature) ++at;
    if (at != others.end() && at->first == feature) product += weight * at->second;
  }
  return product;
}

}  // namespace diorama::mediator::learning
