#include "services/relations/questions/choice.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "common/random.h"
#include "common/words.h"
#include "services/relations/overrule.h"
#include "services/relations/questions/hunches.h"

namespace diorama::relations {
namespace {

// How often a starter fact of confidence 1 is taken to be right.
constexpr double kPriorTrust = 0.75;
// That a thing stands on the floor is this much less likely to be wrong than other facts.
constexpr double kFloorDoubt = 0.2;
// Votes at which a question that stays open has lost half its worth: people may just differ.
constexpr double kPatience = 12;
// Each further question about one thing in a game is worth this much of the one before.
constexpr double kRepeatDiscount = 0.7;
// Worth varies by this share with the seed.
constexpr double kJitter = 0.3;
// Factors that put a question behind all that are open and new to the players.
constexpr double kClosedWorth = 1e-4;
constexpr double kAnsweredWorth = 1e-8;
constexpr int kQuestionsPerAudit = 10;

struct Candidate {
  const Topic* subject;
  const Topic* object;
  Label prior = Label::kNoRelation;
  double worth = 0;
  bool is_audit = false;
};

// How much of a typical layout moves with a thing.
double Impact(const Topic& thing) {
  const double side = std::max({thing.size.width, thing.size.height, thing.size.depth});
  return thing.likelihood * std::sqrt(std::sqrt(thing.count) * std::clamp(side, 0.3, 2.0));
}

bool AreSynonyms(const Topic& a, const Topic& b) {
  return HasName(a.synonyms, b.name) || HasName(b.synonyms, a.name);
}

// The chance that the answer will differ from `believed`, once the votes so far are heeded.
double ChanceOfChange(double before, const Claim& believed, const Standing& standing) {
  const double votes = standing.votes();
  const double heeded = standing.percent() / 100.0 * votes / (votes + 1);
  const double by_votes = LeadingClaim(standing).Canonical() == believed.Canonical() ? 0 : 1;
  const double fatigue = 1 + (votes / kPatience) * (votes / kPatience);
  // Votes already cast also leave fewer to go, which makes up for half of what they settle.
  return (heeded * std::max(by_votes, before / 2) + (1 - heeded) * before) / fatigue;
}

class Appraiser {
 public:
  Appraiser(const Survey& survey, const std::vector<std::string>& players)
      : believed_(Believed(survey)), hunches_(believed_) {
    for (const Relation& relation : believed_) {
      if (IsAskable(relation)) belief_.try_emplace(relation.pair(), &relation);
    }
    for (const Relation& prior : survey.priors) {
      if (IsAskable(prior)) prior_.try_emplace(prior.pair(), &prior);
    }
    for (const Standing& standing : survey.standings.questions())
      standing_[LeadingClaim(standing).pair()] = &standing;
    for (const std::string& player : players) marks_.push_back(VoterMark(player));
  }

  // `b` may be a part of the shell.
  Candidate Appraise(const Topic& a, const Topic& b) const {
    const Pair pair = PairOf(a.name, b.name);
    const Relation* belief = Find(belief_, pair);
    const Standing* standing = Find(standing_, pair);
    Candidate candidate{&a, &b};
    Claim believed{a.name, Label::kNoRelation, b.name};
    double chance = 0;
    bool turned = false;
    if (belief != nullptr) {
      believed = *belief;
      chance = 1 - kPriorTrust * belief->confidence;
      if (belief->object == "floor") chance *= kFloorDoubt;
      turned = belief->subject != a.name;
    } else {
      chance = hunches_.ChanceOfRelation(a, b);
      const double other_way = IsShellPart(b.name) ? 0 : hunches_.ChanceOfRelation(b, a);
      turned = other_way != chance ? other_way > chance
                                   : !IsShellPart(b.name) && !FitsOn(a.size, b.size);
      chance = std::max(chance, other_way);
    }
    const double impact = turned ? Impact(b) * a.likelihood : Impact(a) * b.likelihood;
    candidate.worth = impact * chance;

    if (standing != nullptr) {
      turned = standing->subject() != a.name;
      candidate.worth = impact * (standing->closed() ? kClosedWorth
                                                     : ChanceOfChange(chance, believed, *standing));
      const bool answered =
          std::ranges::find_first_of(standing->voters(), marks_) != standing->voters().end();
      if (answered) candidate.worth *= kAnsweredWorth;
      candidate.is_audit =
          standing->accepted() && !answered && LeadingClaim(*standing).label != Label::kNoRelation;
    }
    if (turned && !IsShellPart(b.name)) std::swap(candidate.subject, candidate.object);
    if (const Relation* prior = Find(prior_, pair)) {
      candidate.prior =
          prior->subject == candidate.subject->name ? prior->label : Reversed(prior->label);
    }
    return candidate;
  }

  int VotesOn(const Candidate& candidate) const {
    return Find(standing_, PairOf(candidate.subject->name, candidate.object->name))->votes();
  }

 private:
  template <typename Value>
  static const Value* Find(const absl::flat_hash_map<Pair, const Value*>& values,
                           const Pair& pair) {
    const auto found = values.find(pair);
    return found == values.end() ? nullptr : found->second;
  }

  static std::vector<Relation> Believed(const Survey& survey) {
    std::vector<SourcedClaim> accepted;
    for (const Standing& standing : survey.standings.questions()) {
      if (standing.accepted()) accepted.push_back({LeadingClaim(standing)});
    }
    return Overrule(survey.priors, survey.things, accepted).relations;
  }

  const std::vector<Relation> believed_;
  const Hunches hunches_;
  absl::flat_hash_map<Pair, const Relation*> belief_;
  absl::flat_hash_map<Pair, const Relation*> prior_;
  absl::flat_hash_map<Pair, const Standing*> standing_;
  std::vector<uint32_t> marks_;
};

}  // namespace

Choice ChooseQuestions(const Survey& survey, int count, uint64_t seed,
                       const std::vector<std::string>& players) {
  const Appraiser appraiser(survey, players);
  const std::vector<Topic> shell = {{"floor"}, {"wall"}, {"ceiling"}};
  Random random(seed);
  std::vector<Candidate> candidates;
  for (auto a = survey.things.begin(); a != survey.things.end(); ++a) {
    for (const Topic& part : shell) candidates.push_back(appraiser.Appraise(*a, part));
    for (auto b = a + 1; b != survey.things.end(); ++b) {
      if (!AreSynonyms(*a, *b)) candidates.push_back(appraiser.Appraise(*a, *b));
    }
  }
  for (Candidate& candidate : candidates)
    candidate.worth *= random.Uniform(1 - kJitter, 1 + kJitter);

  Choice choice;
  for (int asked = 1; asked <= count && !candidates.empty(); ++asked) {
    const bool audits = asked % kQuestionsPerAudit == 0;
    const auto best = std::ranges::max_element(candidates, {}, [&](const Candidate& candidate) {
      const bool is_audit = audits && candidate.is_audit;
      return std::tuple(is_audit, is_audit ? -appraiser.VotesOn(candidate) : 0, candidate.worth);
    });
    const Candidate chosen = *best;
    candidates.erase(best);
    choice.questions.push_back(
        {survey.place, *chosen.subject, *chosen.object, NearestCrowdLabel(chosen.prior)});
    choice.worth += chosen.worth;
    for (Candidate& candidate : candidates) {
      if (candidate.subject == chosen.subject) candidate.worth *= kRepeatDiscount;
    }
  }
  return choice;
}

}  // namespace diorama::relations
