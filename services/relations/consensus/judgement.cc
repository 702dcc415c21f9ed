#include "services/relations/consensus/judgement.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "services/relations/aggregation/collusion.h"
#include "services/relations/consensus/stacking.h"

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
    Verdict verdict{
        .claim = {question.subject, static_cast<Answer>(outcome.label), question.object},
        .confidence = outcome.confidence};
    for (const Ballot& ballot : cast) {
      ++verdict.votes[ballot.label];
      verdict.voters.push_back(ballot.worker);
    }
    if (IsTrusted(outcome, cast)) {
      verdict.state = State::kAccepted;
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

const std::set<Claim>& ClaimsOf(const ClaimsByPlace& claims, const std::string& place) {
  static const std::set<Claim> none;
  const auto found = claims.find(place);
  return found == claims.end() ? none : found->second;
}

// One place's verdicts, as the rules amend them.
class Docket {
 public:
  explicit Docket(std::vector<Verdict> by_votes) {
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
    if (taken_.contains(claim.pair())) {
      verdict.state = State::kDisputed;
      verdict.note = "an operator has approved another answer";
    } else if (!stacking_.Add(claim)) {
      verdict.state = State::kDisputed;
      verdict.note = "with stronger relations, it would put a thing on top of itself";
    } else {
      verdict.state = State::kAccepted;
      verdict.note = approved ? "approved by an operator" : "";
      verdict.approved = approved;
      taken_.insert(claim.pair());
      accepted_.insert(claim);
    }
  }

  const std::set<Claim>& accepted() const { return accepted_; }

  std::vector<Verdict> TakeVerdicts() {
    std::vector<Verdict> all;
    for (auto& [pair, verdicts] : by_pair_) std::ranges::move(verdicts, std::back_inserter(all));
    return all;
  }

 private:
  std::map<Pair, std::vector<Verdict>> by_pair_;
  std::set<Pair> taken_;
  std::set<Claim> accepted_;
  Stacking stacking_;
};

// The best supported first, so that a cycle loses its weakest link.
std::vector<Claim> TrustedClaims(const std::vector<Verdict>& by_votes) {
  std::vector<std::tuple<double, int32_t, Claim>> ranked;
  for (const Verdict& verdict : by_votes) {
    if (verdict.state != State::kAccepted) continue;
    ranked.emplace_back(-verdict.confidence,
                        -verdict.votes[static_cast<size_t>(verdict.claim.answer)],
                        verdict.claim.Canonical());
  }
  std::ranges::sort(ranked);
  std::vector<Claim> claims;
  for (auto& [confidence, votes, claim] : ranked) claims.push_back(std::move(claim));
  return claims;
}

std::set<Claim> Decide(const std::string& place, const Rules& rules, const ClaimsByPlace& standing,
                       std::vector<Verdict>& verdicts) {
  const std::vector<Claim> trusted = TrustedClaims(verdicts);
  const std::set<Claim>& approved = ClaimsOf(rules.approved, place);
  const bool holding = rules.settings.hold_for_review;
  Docket docket(std::move(verdicts));
  for (const Claim& claim : trusted) docket.On(claim).state = State::kHeld;
  for (const Claim& claim : ClaimsOf(rules.vetoed, place)) docket.On(claim).state = State::kVetoed;
  for (const Claim& claim : approved) docket.Accept(claim, /*approved=*/true);
  if (holding) {
    for (const Claim& claim : ClaimsOf(standing, place)) docket.Accept(claim);
  } else {
    for (const Claim& claim : trusted) docket.Accept(claim);
  }
  verdicts = docket.TakeVerdicts();
  return docket.accepted();
}

}  // namespace

Judgement Judge(const Tally& tally, const Rules& rules, const ClaimsByPlace& standing) {
  const Ballots ballots = tally.BallotsWithout(rules.excluded);
  const Jury jury(ballots, rules.settings);

  Judgement judgement{.reliability = jury.reliability(), .votes = std::ssize(ballots.all())};
  for (int task = 0; task < ballots.tasks(); ++task) {
    const Tally::Wording question = tally.Question(task);
    std::vector<Verdict>& verdicts = judgement.verdicts[question.place];
    if (ballots.Of(task).empty()) continue;  // All its voters are excluded.
    verdicts.push_back(jury.VerdictOn(task, question));
  }
  for (const ClaimsByPlace* claims : {&rules.approved, &rules.vetoed, &standing}) {
    for (const auto& [place, some] : *claims) judgement.verdicts.try_emplace(place);
  }
  for (auto& [place, verdicts] : judgement.verdicts) {
    std::set<Claim> accepted = Decide(place, rules, standing, verdicts);
    if (!accepted.empty()) judgement.accepted[place] = std::move(accepted);
  }
  return judgement;
}

}  // namespace diorama::relations
