// The calls of the Crowd service that show a census to operators.
#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <span>
#include <vector>

#include "absl/strings/ascii.h"
#include "common/bounds.h"
#include "common/status.h"
#include "common/utf8.h"
#include "services/relations/crowd/handler.h"
#include "services/relations/game/players.h"
#include "services/relations/overrule.h"
#include "services/relations/record/open_places.h"

namespace diorama::relations {
namespace {

constexpr int kPlayersListed = 100;
constexpr int kMostPlayersListed = 1000;

using PriorByPair = std::map<Pair, Claim>;

// What starter facts say of each pair that players can be asked about.
absl::StatusOr<PriorByPair> PriorsOf(const facts::Facts& facts, Store& store,
                                     const std::string& place) {
  ASSIGN_OR_RETURN(const PlaceTopics topics, TopicsOf(facts, store, place));
  PriorByPair priors;
  if (topics.things.empty()) return priors;
  for (const Relation& prior : Priors(facts, topics.names, topics.things)) {
    if (IsAskable(prior)) priors.try_emplace(prior.pair(), prior);
  }
  return priors;
}

std::span<const Verdict> VerdictsOn(const Census& census, const std::string& place) {
  const auto found = census.judgement.verdicts.find(place);
  if (found == census.judgement.verdicts.end()) return {};
  return found->second;
}

v1::CrowdCoverage CoverageOf(const std::string& place, int64_t scenes, const PriorByPair& priors,
                             std::span<const Verdict> verdicts) {
  v1::CrowdCoverage coverage;
  coverage.set_place(place);
  coverage.set_scenes(scenes);
  std::map<Pair, State> states;
  for (const auto& [pair, prior] : priors) states[pair] = State::kOpen;
  for (const Verdict& verdict : verdicts) {
    coverage.set_votes(coverage.votes() + std::ssize(verdict.voters));
    const Pair pair = verdict.claim.pair();
    const bool relates = verdict.claim.label != Label::kNoRelation || states.contains(pair);
    if (!relates && verdict.state != State::kHeld && verdict.state != State::kDisputed) continue;
    State& state = states[pair];
    if (state == State::kOpen || verdict.state == State::kAccepted) state = verdict.state;
  }
  const auto count = [&](State state) {
    return static_cast<int>(
        std::ranges::count_if(states, [&](const auto& entry) { return entry.second == state; }));
  };
  coverage.set_questions(static_cast<int>(states.size()));
  coverage.set_accepted(count(State::kAccepted));
  coverage.set_disputed(count(State::kDisputed));
  coverage.set_held(count(State::kHeld));
  coverage.set_vetoed(count(State::kVetoed));
  return coverage;
}

v1::CrowdRelation RelationMessage(const Verdict& verdict, const PriorByPair& priors,
                                  int min_players) {
  const Claim claim = IsCrowdLabel(verdict.claim.label) ? verdict.claim : verdict.claim.Turned();
  v1::CrowdRelation relation;
  WriteClaim(claim, relation);
  relation.set_state(static_cast<v1::CrowdRelation::State>(v1::CrowdRelation::OPEN +
                                                           static_cast<int>(verdict.state)));
  // The estimate takes sides in a close vote, and is then too sure of itself.
  const int cast = std::max(std::reduce(verdict.votes.begin(), verdict.votes.end()), min_players);
  const double share = 1.0 * verdict.votes[static_cast<size_t>(verdict.claim.label)] / cast;
  relation.set_confidence(verdict.agreed ? verdict.confidence
                                         : std::min(verdict.confidence, share));
  relation.set_note(verdict.note);
  relation.set_approved(verdict.approved);
  if (const auto prior = priors.find(claim.pair()); prior != priors.end()) {
    relation.set_prior(prior->second.Sentence());
  }
  std::vector<int> answers;
  for (int answer = 0; answer < kAnswers; ++answer) {
    if (verdict.votes[answer] > 0) answers.push_back(answer);
  }
  std::ranges::stable_sort(answers, std::greater(), [&](int one) { return verdict.votes[one]; });
  for (const int answer : answers) {
    const auto as_asked = static_cast<Label>(answer);
    const Label said = claim.subject == verdict.claim.subject ? as_asked : Reversed(as_asked);
    v1::LabelCount& count = *relation.add_votes();
    count.set_label(NameOf(said));
    count.set_reversed(!IsCrowdLabel(said));
    count.set_votes(verdict.votes[answer]);
  }
  return relation;
}

}  // namespace

absl::StatusOr<v1::CrowdOverview> CrowdHandler::OverviewOf(const Curator::Result& counted) const {
  ASSIGN_OR_RETURN(const auto census, counted);
  ASSIGN_OR_RETURN(auto places, ReadDemand(*store_));
  for (const auto& [place, verdicts] : census->judgement.verdicts) places.try_emplace(place);
  std::vector<v1::CrowdCoverage> coverages;
  for (const auto& [place, demand] : places) {
    ASSIGN_OR_RETURN(const PriorByPair priors, PriorsOf(facts_, *store_, place));
    coverages.push_back(CoverageOf(place, demand.scenes, priors, VerdictsOn(*census, place)));
  }
  std::ranges::stable_sort(coverages, std::greater(), [](const v1::CrowdCoverage& coverage) {
    return std::pair(coverage.votes(), coverage.scenes());
  });

  const Curation& curation = census->curation;
  v1::CrowdOverview overview;
  *overview.mutable_settings() = SettingsMessage(curation.rules.settings);
  overview.mutable_places()->Add(coverages.begin(), coverages.end());
  overview.mutable_versions()->Add(curation.versions.begin(), curation.versions.end());
  overview.set_votes(census->judgement.votes);
  overview.set_players(static_cast<int>(census->players.size()));
  return overview;
}

absl::StatusOr<v1::CrowdPlace> CrowdHandler::PlaceOf(const Curator::Result& counted,
                                                     const std::string& name) const {
  ASSIGN_OR_RETURN(const auto census, counted);
  const std::string place = OwnName(facts_.places(), name);
  ASSIGN_OR_RETURN(auto demand, ReadDemand(*store_));
  if (!demand.contains(place) && !census->judgement.verdicts.contains(place)) {
    return absl::NotFoundError("the place " + Quoted(place) +
                               " has had no scene and no vote; make a scene of it first");
  }
  ASSIGN_OR_RETURN(const PriorByPair priors, PriorsOf(facts_, *store_, place));
  const std::span<const Verdict> verdicts = VerdictsOn(*census, place);
  v1::CrowdPlace report;
  *report.mutable_coverage() = CoverageOf(place, demand[place].scenes, priors, verdicts);
  std::set<Pair> decided;
  for (const Verdict& verdict : verdicts) {
    if (verdict.approved && verdict.state == State::kAccepted) decided.insert(verdict.claim.pair());
  }
  for (const Verdict& verdict : verdicts) {
    const bool is_vetoed = verdict.state == State::kVetoed;
    // An approved answer ends the dispute, and shows the votes for the others.
    if (!verdict.approved && !is_vetoed && decided.contains(verdict.claim.pair())) continue;
    v1::CrowdRelation& relation = *report.add_relations();
    relation = RelationMessage(verdict, priors, census->curation.rules.settings.min_players);
    const auto is_in_use = [&](const Verdict& other) {
      return other.state == State::kAccepted && other.claim.pair() == verdict.claim.pair();
    };
    relation.set_kept_by_facts(is_vetoed && std::ranges::none_of(verdicts, is_in_use) &&
                               FactsSay(facts_, place, verdict.claim));
  }
  return report;
}

absl::StatusOr<v1::ListCrowdPlayersReply> CrowdHandler::ListCrowdPlayers(
    const v1::ListCrowdPlayersRequest& request) const {
  const int limit = request.limit() == 0 ? kPlayersListed : request.limit();
  RETURN_IF_ERROR(CheckRange("limit", limit, 1, kMostPlayersListed));
  ASSIGN_OR_RETURN(const auto census, curator_.Count());
  const std::string wanted = absl::AsciiStrToLower(request.search());
  const std::set<std::string>& excluded = census->curation.rules.excluded;
  std::vector<Census::Player> ranked = census->players;
  std::ranges::stable_sort(ranked, std::greater(), [&](const Census::Player& player) {
    return std::pair(excluded.contains(player.id), player.votes * (1 - player.reliability));
  });
  // Only a search needs everyone's nickname.
  if (wanted.empty()) ranked.resize(std::min<size_t>(ranked.size(), limit));
  std::vector<std::string> ids;
  for (const Census::Player& player : ranked) ids.push_back(player.id);
  ASSIGN_OR_RETURN(const std::vector<std::string> nicknames, game::ReadNicknames(*store_, ids));

  v1::ListCrowdPlayersReply reply;
  int found = 0;
  for (size_t i = 0; i < ranked.size(); ++i) {
    const std::string names = absl::AsciiStrToLower(ids[i] + "\n" + nicknames[i]);
    if (names.find(wanted) == std::string::npos || ++found > limit) continue;
    v1::CrowdPlayer& row = *reply.add_players();
    row.set_id(ids[i]);
    row.set_nickname(nicknames[i]);
    row.set_votes(ranked[i].votes);
    row.set_excluded(excluded.contains(ids[i]));
    if (!row.excluded()) row.set_reliability(ranked[i].reliability);
  }
  reply.set_total(static_cast<int>(wanted.empty() ? census->players.size() : found));
  return reply;
}

}  // namespace diorama::relations
