#pragma once

#include <span>
#include <utility>
#include <vector>

#include "services/mediator/learning/clauses.h"

namespace diorama::mediator::learning {

// How likely two sentences are to tell one event: by their words and the words' senses, by when in
// their accounts they come, and by what comes before and after them. Equal sentences in equal
// places score 1.3, and unrelated ones about 0.
class Likeness {
 public:
  // Any clause can then be compared with those of `sample`. `clauses` must outlive this.
  Likeness(const std::vector<Clause>& clauses, std::vector<int> sample,
           const Dictionary& dictionary);

  // Fills `row`, which has a place for each of the sample.
  void Compare(int clause, std::span<float> row) const;

  // By words alone, from 0 to 1.
  float OfWords(int one, int other) const;

 private:
  // A unit vector, in the order of its features.
  using Vector = std::vector<std::pair<int, float>>;
  // A vector for each clause, and for each feature the sample's clauses that have it.
  struct Space {
    void Index(const std::vector<int>& sample, int features);
    void AddProducts(int clause, float weight, std::span<float> row) const;

    std::vector<Vector> vectors;
    std::vector<Vector> holders;
  };

  const std::vector<Clause>& clauses_;
  const std::vector<int> sample_;
  Space words_;
  Space before_;
  Space after_;
  std::vector<float> nearness_;
};

}  // namespace diorama::mediator::learning
