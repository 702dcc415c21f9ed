#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "common/facts/facts.h"
#include "services/relations/aggregation/ballots.h"
#include "services/relations/aggregation/numbering.h"
#include "services/relations/consensus/claim.h"

namespace diorama::relations {

inline constexpr size_t kGameIdLength = 32;

// One worker's "in `place`, `subject` is `label` `object`". Only their last word on a pair counts.
struct Vote {
  std::string place;
  std::string subject;
  std::string object;
  std::string worker;
  Label label = Label::kNoRelation;
  // Whom they played with, or the author of the recording. Empty for nobody.
  std::string partner;
  // "GAME/ROUND" of HeartESP. Empty for a vote from elsewhere.
  std::string round;
  int32_t answer_ms = 0;  // 0 if unknown.

  // Whether it is an anonymous player's. A platform's own file may number its rounds too.
  bool IsFromGame() const { return round.find('/') == kGameIdLength; }

  bool operator==(const Vote&) const = default;
};

// All votes, sorted into questions. A question is a place and two things in either order, and is
// worded as its first vote was.
class Tally {
 public:
  struct Wording {
    const std::string& place;
    const std::string& subject;
    const std::string& object;
  };

  // `facts` say which names mean the same, and must outlive it.
  explicit Tally(const facts::Facts& facts) : facts_(facts) {}

  enum class Effect {
    kFirst,   // Its worker had not voted on the question.
    kChange,  // It replaces their earlier vote.
    kRepeat,  // It is that worker's last word on the question already.
    // Two names of one thing have no relation, whatever is voted, and nor have parts of the shell.
    kMoot,
  };
  Effect Add(const Vote& vote);

  // Tasks are questions, and labels are the first kAnswers of Label.
  Ballots BallotsWithout(const std::set<std::string>& excluded) const;

  Wording Question(int task) const;
  const Numbering& workers() const { return workers_; }
  // The workers who have played HeartESP, of whom nothing is known.
  const std::set<std::string>& anonymous() const { return anonymous_; }
  // One for each worker and question.
  const std::vector<Ballot>& cast() const { return cast_; }

 private:
  using Key = std::tuple<int32_t, int32_t, int32_t>;

  int32_t NumberOf(const facts::Catalog& catalog, const std::string& name,
                   absl::flat_hash_map<std::string, int32_t>& known);

  const facts::Facts& facts_;
  Numbering names_;
  absl::flat_hash_map<std::string, int32_t> places_;  // By each spelling that was seen.
  absl::flat_hash_map<std::string, int32_t> things_;
  Numbering workers_;
  std::set<std::string> anonymous_;
  std::vector<Key> questions_;
  absl::flat_hash_map<Key, int32_t> tasks_;
  absl::flat_hash_map<std::pair<int32_t, int32_t>, int32_t> by_task_and_worker_;
  std::vector<Ballot> cast_;
};

}  // namespace diorama::relations
