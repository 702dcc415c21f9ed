// From votes and operators' decisions to the relations that scenes use.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "services/relations/aggregation/method.h"
#include "services/relations/consensus/claim.h"
#include "services/relations/consensus/tally.h"

namespace diorama::relations {

// Canonical claims by place.
using ClaimsByPlace = std::map<std::string, std::set<Claim>>;

const std::set<Claim>& ClaimsOf(const ClaimsByPlace& claims, const std::string& place);

// As CrowdSettings in crowd.proto.
struct Settings {
  Method method = Method::kDefault;
  double confidence = 0.98;
  int min_players = 3;
  double wrong_agreement = kDefaultWrongAgreement;
  double threshold = 0.01;
  bool hold_for_review = false;
  bool trust_crowd = false;
};

// What a review of `claim` replaced, so that it can be undone.
struct Replaced {
  std::string place;
  Claim claim;
  bool was_vetoed = false;
  std::optional<Claim> displaced;  // What it took out of use, which may be `claim` itself.
  bool was_approved = false;       // Of `displaced`.
};

struct Rules {
  Settings settings;
  ClaimsByPlace approved;
  ClaimsByPlace vetoed;
  std::set<std::string> excluded;
  std::vector<Replaced> replaced;  // Oldest first.
  bool trust_flag = false;         // As the last server to start had it.
};

enum class State : uint8_t { kOpen, kDisputed, kHeld, kAccepted, kVetoed, kImpossible };

struct Verdict {
  Claim claim;  // Worded as its question is.
  State state = State::kOpen;
  double confidence = 0;  // 0 if the votes favour another answer.
  std::array<int32_t, kAnswers> votes{};
  std::vector<int32_t> voters;  // As the tally numbers them.
  std::string note;
  bool approved = false;
  bool agreed = false;  // The votes, all counted, are enough for it.
};

struct Judgement {
  // By place, in order of pair. A question has one for the crowd's best answer, first, and one for
  // each other answer that is accepted or vetoed.
  std::map<std::string, std::vector<Verdict>> verdicts;
  // No two are about one pair, and nothing is over itself.
  ClaimsByPlace accepted;
  std::vector<double> reliability;  // For each worker of the tally.
  int64_t votes = 0;
};

inline constexpr char kImpossibleReason[] =
    "it is too large or heavy, or of the wrong shape, to be there";

using IsPossibleIn = std::function<bool(const std::string& place, const Claim&)>;

// `standing` is what scenes use now. While relations are held for review it stays, unless vetoed.
// Unless the crowd is trusted, anonymous votes neither add to what is accepted nor take from it.
Judgement Judge(const Tally& tally, const Rules& rules, const ClaimsByPlace& standing,
                const IsPossibleIn& is_possible);

}  // namespace diorama::relations
