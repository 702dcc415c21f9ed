#include "services/relations/consensus/judgement.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "services/relations/aggregation/method.h"
#include "services/relations/consensus/claim.h"

namespace diorama::relations {
namespace {

// An answer's voters, each weighed by their reliability, must outweigh any other answer's by this.
// The estimate takes sides in a close vote, and is then too sure of itself.
constexpr double kLeadOverRunnerUp = 2.5;
// A voter who is at least this reliable counts in full towards a lead.
constexpr double kSoundReliability = 0.75;
// However divided the crowd is, this many agreements will do.
constexpr double kLongestLead = 9;
// Fewer than the two that it has, as the estimate must be sure as well.
constexpr double kVotersPerAgreement = 1.3;

// By how many voters an answer must lead, so that agreements which are wrong as often as this
// crowd's would mislead less often than `confidence` allows.
double LeadNeeded(const Ballots& ballots, const std::vector<double>& reliability,
                  double confidence) {
  const double wrong = EstimateWrongAgreement(ballots, reliability);
  if (wrong == 0) return 0;
  const double evidence = std::log((1 - wrong) / wrong);
  const double needed = -std::log(1 - confidence);
  return kVotersPerAgreement *
         (needed < evidence * kLongestLead ? needed / evidence : kLongestLead);
}

// Judges questions by the votes alone.
class Jury {
 public:
  Jury(const Ballots& ballots, const Settings& settings)
      : ballots_(ballots),
        settings_(settings),
        aggregate_(AggregateBy(settings.method, ballots, settings.wrong_agreement)),
        lead_needed_(LeadNeeded(ballots, aggregate_.reliability, settings.confidence)) {}

  Verdict VerdictOn(int task, const Tally::Wording& question) const {
    const Outcome& outcome = aggregate_.outcomes[task];
    const std::span<const Ballot> cast = ballots_.Of(task);
    Verdict verdict{.claim = {question.subject, static_cast<Label>(outcome.label), question.object},
                    .confidence = outcome.confidence};
    for (const Ballot& ballot : cast) {
      ++verdict.votes[ballot.label];
      verdict.voters.push_back(ballot.worker);
    }
    if (IsTrusted(outcome, cast)) {
      verdict.state = State::kHeld;
      verdict.agreed = true;
    } else if (std::ssize(cast) > settings_.min_players &&
               verdict.votes[outcome.label] < std::ssize(cast)) {
      verdict.state = State::kDisputed;
    }
    return verdict;
  }

  const std::vector<double>& reliability() const { return aggregate_.reliability; }

 private:
  bool IsTrusted(const Outcome& outcome, std::span<const Ballot> cast) const {
    if (settings_.method == Method::kPaper) {
      // 1 - (1 - pⁿ) may round to just under a threshold that pⁿ equals.
      return 1 - outcome.confidence < settings_.threshold * (1 - 1e-9);
    }
    if (outcome.confidence < settings_.confidence ||
        std::ranges::count(cast, outcome.label, &Ballot::label) < settings_.min_players) {
      return false;
    }
    if (settings_.method == Method::kMajority) return true;
    std::array<double, kAnswers> weights{};
    for (const Ballot& ballot : cast) {
      weights[ballot.label] += std::min(reliability()[ballot.worker] / kSoundReliability, 1.0);
    }
    const double its_own = std::exchange(weights[outcome.label], 0);
    const double runner_up = std::ranges::max(weights);
    return its_own >= kLeadOverRunnerUp * runner_up && its_own - runner_up >= lead_needed_;
  }

  const Ballots& ballots_;
  const Settings& settings_;
  const Aggregate aggregate_;
  const double lead_needed_;
};

// One place's verdicts, as the rules amend them.
class Docket {
 public:
  Docket(std::vector<Verdict> by_votes, std::function<bool(const Claim&)> is_possible)
      : is_possible_(std::move(is_possible)) {
    for (Verdict& verdict : by_votes) by_pair_[verdict.claim.pair()].push_back(std::move(verdict));
  }

  // The verdict on `claim`, which is added if the votes favour another answer, or there are none.
  Verdict& On(const Claim& claim) {
    std::vector<Verdict>& verdicts = by_pair_[claim.pair()];
    if (verdicts.empty()) {
      return verdicts.emplace_back(
          Verdict{.claim = IsShellPart(claim.subject) ? claim.Turned() : claim});
    }
    const Claim worded = verdicts.front().claim.subject == claim.subject ? claim : claim.Turned();
    const auto found = std::ranges::find(verdicts, worded, &Verdict::claim);
    if (found != verdicts.end()) return *found;
    return verdicts.emplace_back(Verdict{.claim = worded, .votes = verdicts.front().votes});
  }

  // Accepts `claim` unless it contradicts what was accepted before it.
  void Accept(const Claim& claim, bool approved = false) {
    Verdict& verdict = On(claim);
    if (verdict.state == State::kVetoed || accepted_.contains(claim)) return;
    verdict.approved = approved;
    if (taken_.contains(claim.pair()) || !Admit(claim, verdict)) return;
    verdict.state = State::kAccepted;
    verdict.note = approved ? "approved by an operator" : "";
    taken_.insert(claim.pair());
    accepted_.insert(claim);
  }

  // Leaves `claim` held only if it could be approved, with all that is accepted or held before it.
  void Hold(const Claim& claim) {
    Verdict& verdict = On(claim);
    if (verdict.state != State::kHeld) return;
    if (std::ranges::any_of(by_pair_[claim.pair()], &Verdict::approved)) {
      verdict.state = State::kDisputed;
    } else if (!taken_.contains(claim.pair()) || !is_possible_(claim)) {
      Admit(claim, verdict);
    }
  }

  const std::set<Claim>& accepted() const { return accepted_; }

  std::vector<Verdict> TakeVerdicts() {
    std::vector<Verdict> all;
    for (auto& [pair, verdicts] : by_pair_) std::ranges::move(verdicts, std::back_inserter(all));
    return all;
  }

 private:
  // Says in `verdict` why not, if `claim` cannot stand beside those that were admitted before it.
  bool Admit(const Claim& claim, Verdict& verdict) {
    if (!is_possible_(claim)) {
      verdict.state = State::kImpossible;
      verdict.note = kImpossibleReason;
      return false;
    }
    if (stacking_.Add(claim)) return true;
    verdict.state = State::kDisputed;
    verdict.note = "with stronger relations, it would put a thing on top of itself";
    return false;
  }

  std::function<bool(const Claim&)> is_possible_;
  std::map<Pair, std::vector<Verdict>> by_pair_;
  std::set<Pair> taken_;
  std::set<Claim> accepted_;
  Stacking stacking_;
};

// The best supported first, so that a cycle loses its weakest link.
std::vector<Claim> AgreedClaims(const std::vector<Verdict>& by_votes) {
  std::vector<std::tuple<double, int32_t, Claim>> ranked;
  for (const Verdict& verdict : by_votes) {
    if (!verdict.agreed) continue;
    ranked.emplace_back(-verdict.confidence,
                        -verdict.votes[static_cast<size_t>(verdict.claim.label)],
                        verdict.claim.Canonical());
  }
  std::ranges::sort(ranked);
  std::vector<Claim> claims;
  for (auto& [confidence, votes, claim] : ranked) claims.push_back(std::move(claim));
  return claims;
}

// The verdicts of all but the `unheard`. Nothing is accepted yet.
Judgement ByVotes(const Tally& tally, const std::set<std::string>& unheard,
                  const Settings& settings) {
  const Ballots ballots = tally.BallotsWithout(unheard);
  const Jury jury(ballots, settings);
  Judgement judgement{.reliability = jury.reliability(), .votes = std::ssize(ballots.all())};
  for (int task = 0; task < ballots.tasks(); ++task) {
    const Tally::Wording question = tally.Question(task);
    std::vector<Verdict>& verdicts = judgement.verdicts[question.place];
    if (!ballots.Of(task).empty()) verdicts.push_back(jury.VerdictOn(task, question));
  }
  return judgement;
}

}  // namespace

const std::set<Claim>& ClaimsOf(const ClaimsByPlace& claims, const std::string& place) {
  static const std::set<Claim> none;
  const auto found = claims.find(place);
  return found == claims.end() ? none : found->second;
}

Judgement Judge(const Tally& tally, const Rules& rules, const ClaimsByPlace& standing,
                const IsPossibleIn& is_possible) {
  Judgement judgement = ByVotes(tally, rules.excluded, rules.settings);
  const bool holding = rules.settings.hold_for_review;
  std::optional<std::map<std::string, std::vector<Verdict>>> of_known_workers;
  if (!holding && !rules.settings.trust_crowd && !tally.anonymous().empty()) {
    std::set<std::string> unheard = tally.anonymous();
    unheard.insert(rules.excluded.begin(), rules.excluded.end());
    of_known_workers = ByVotes(tally, unheard, rules.settings).verdicts;
  }
  for (const ClaimsByPlace* claims : {&rules.approved, &rules.vetoed, &standing}) {
    for (const auto& [place, some] : *claims) judgement.verdicts.try_emplace(place);
  }
  for (auto& entry : judgement.verdicts) {
    const std::string& place = entry.first;
    const std::vector<Claim> agreed = AgreedClaims(entry.second);
    Docket docket(std::move(entry.second),
                  [&](const Claim& claim) { return is_possible(place, claim); });
    for (const Claim& claim : ClaimsOf(rules.vetoed, place))
      docket.On(claim).state = State::kVetoed;
    for (const Claim& claim : ClaimsOf(rules.approved, place))
      docket.Accept(claim, /*approved=*/true);
    if (holding) {
      for (const Claim& claim : ClaimsOf(standing, place)) docket.Accept(claim);
    } else {
      for (const Claim& claim :
           of_known_workers ? AgreedClaims((*of_known_workers)[place]) : agreed) {
        docket.Accept(claim);
      }
    }
    for (const Claim& claim : agreed) docket.Hold(claim);
    entry.second = docket.TakeVerdicts();
    if (!docket.accepted().empty()) judgement.accepted[place] = docket.accepted();
  }
  return judgement;
}

}  // namespace diorama::relations
