#include "tests/support/crowd/campaign.h"

#include <algorithm>
#include <fstream>
#include <map>

#include "common/facts/relation_words.h"
#include "platform/knowledge/facts_files.h"
#include "services/relations/overrule.h"
#include "services/relations/questions/standings.h"
#include "services/relations/record/open_places.h"

namespace diorama::relations {
namespace {

constexpr int kRoundsAGame = 10;
constexpr int kSpatialLabels = 7;  // The first of facts::kRelations.

std::string Damaged(const std::filesystem::path& file, const Campaign::Plan& plan) {
  Random random(plan.seed, file.filename().string());
  std::ifstream lines(file);
  std::string text;
  for (std::string line; std::getline(lines, line);) {
    const std::string key = line.substr(0, line.find(':'));
    const auto relations = std::span(facts::kRelations).first(kSpatialLabels);
    const auto said = std::ranges::find_if(relations, [&](const facts::RelationWords& words) {
      return key.ends_with(" " + std::string(words.phrase));
    });
    const double draw = said == relations.end() || key.starts_with('#') ? 1 : random.Fraction();
    if (draw < plan.forgotten) continue;
    if (draw < plan.forgotten + plan.mistaken) {
      const int other =
          static_cast<int>(said - relations.begin()) + random.Between(1, kSpatialLabels - 1);
      line.replace(key.size() - said->phrase.size(), said->phrase.size(),
                   std::string(relations[other % kSpatialLabels].phrase));
    }
    text += line + "\n";
  }
  return text;
}

Environment WithDamagedFacts(const ScratchFolder& home, const Campaign::Plan& plan) {
  Environment environment = home.AsHome();
  const std::filesystem::path data = environment.folders.data;
  for (const auto& file : std::filesystem::recursive_directory_iterator(data / "knowledge")) {
    if (file.path().extension() != ".facts") continue;
    home.Write("data" / file.path().lexically_relative(data), Damaged(file.path(), plan));
  }
  environment.folders.data = home.path() / "data";
  return environment;
}

}  // namespace

Campaign::Campaign(World& world, const Plan& plan)
    : world_(world),
      plan_(plan),
      environment_(WithDamagedFacts(home_, plan)),
      facts_(CurrentFacts(environment_).value().facts),
      source_(CurrentFacts(environment_).value().facts, environment_.store),
      curator_(facts_, environment_.store),
      relations_(Handler::Open(environment_).value()),
      players_(plan.mix, plan.seed),
      random_(plan.seed, "games") {
  for (const World::Room& room : world_.rooms()) {
    PlaceTopics topics{{room.place}, room.things};
    const auto& lineage = room.scene.place().lineage();
    topics.names.insert(topics.names.end(), lineage.begin(), lineage.end());
    OpenPlaces(*environment_.store, std::vector<MadeOfPlace>{{topics, 1}}).IgnoreError();
  }
  const auto set = [&](Rules& rules, ClaimsByPlace&) {
    rules.settings = plan.settings;
    return absl::OkStatus();
  };
  census_ = curator_.Amend("settings", set).value();
}

void Campaign::PlayUntil(int rounds) {
  for (; rounds_ < rounds; rounds_ += kRoundsAGame) {
    Change change;
    for (const World::Room& room : world_.rooms()) PlayGame(room, change);
    environment_.store->Commit(change).value();
    census_ = curator_.Count().value();
  }
}

Campaign::Precision Campaign::Check() const {
  Precision precision;
  for (const World::Room& room : world_.rooms()) {
    for (const Verdict& verdict : census_->judgement.verdicts.at(room.place)) {
      if (verdict.state != State::kAccepted) continue;
      const Claim& claim = verdict.claim;
      const int right = World::Known(room, claim.subject, claim.object) == claim ? 1 : 0;
      ++precision.accepted;
      precision.right += right;
      if (claim.label == Label::kNoRelation) continue;
      ++precision.relating;
      precision.relating_right += right;
    }
  }
  return precision;
}

std::vector<Question> Campaign::RandomQuestions(const World::Room& room) {
  std::map<Pair, bool> is_settled;  // Of those that have been asked about.
  const auto standings =
      ReadStored<v1::StoredStanding>(*environment_.store, StandingsKey(room.place)).value();
  for (const Standing& standing : standings.questions())
    is_settled[LeadingClaim(standing).pair()] = standing.closed();
  std::vector<Topic> things = room.things;
  std::ranges::stable_sort(things, {},
                           [](const Topic& thing) { return thing.size.width * thing.size.depth; });
  things.insert(things.end(), {{"floor"}, {"wall"}, {"ceiling"}});
  std::vector<std::pair<size_t, size_t>> open;
  for (size_t a = 0; a < room.things.size(); ++a) {
    for (size_t b = a + 1; b < things.size(); ++b) {
      const auto asked = is_settled.find(PairOf(things[a].name, things[b].name));
      if (asked == is_settled.end() || !asked->second) open.emplace_back(a, b);
    }
  }
  random_.Shuffle(open);
  if (plan_.asking == Asking::kRandomUntilSettled) {
    std::ranges::stable_partition(open, [&](const auto& pair) {
      return is_settled.contains(PairOf(things[pair.first].name, things[pair.second].name));
    });
  }
  open.resize(std::min<size_t>(open.size(), kRoundsAGame));
  std::vector<Question> questions;
  for (const auto& [a, b] : open) questions.push_back({room.place, things[a], things[b]});
  return questions;
}

void Campaign::PlayGame(const World::Room& room, Change& change) {
  const std::array<int, 2> pair = players_.NextPair();
  const std::array ids = {SimulatedPlayers::IdOf(pair[0]), SimulatedPlayers::IdOf(pair[1])};
  // As in the game, questions are dealt before the second player comes.
  const std::vector<Question> questions =
      plan_.asking != Asking::kChosen
          ? RandomQuestions(room)
          : source_.Next({kRoundsAGame, random_.Next(), room.place, {ids[0]}}).value();
  std::vector<Vote> votes;
  for (const Question& question : questions) {
    const Claim known = World::Known(room, question.subject.name, question.object.name);
    for (const int seat : {0, 1}) {
      votes.push_back({room.place, known.subject, known.object, ids[seat],
                       players_.Ask(pair[seat], known), ids[1 - seat]});
    }
  }
  AppendVotes(change, votes);
}

}  // namespace diorama::relations
