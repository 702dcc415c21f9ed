#include "services/relations/question_source.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "common/random.h"
#include "common/status.h"
#include "common/words.h"
#include "platform/knowledge/facts_files.h"
#include "platform/store/wall_clock.h"
#include "services/relations/consensus/claim.h"
#include "services/relations/questions/choice.h"
#include "services/relations/questions/standings.h"
#include "services/relations/record/open_places.h"

namespace diorama::relations {
namespace {

// Places that are looked into for one game.
constexpr size_t kPlacesWeighed = 3;
// Against a place of which one scene was made long ago.
constexpr double kStarterWeight = 0.05;
// A place that was just asked for counts this many times more, as a job may be waiting on it.
constexpr double kFreshBoost = 20;
constexpr double kFreshMs = 600'000;

struct WeightedPlace {
  std::string name;
  double weight = 1;
};

// Draws places by their weight, without replacement (Efraimidis and Spirakis, 2006).
std::vector<WeightedPlace> Draw(std::vector<WeightedPlace> places, size_t count, uint64_t seed) {
  const auto key = [&](const WeightedPlace& place) {
    return std::log(1 - Random(seed, place.name).Fraction()) / place.weight;
  };
  const auto end = places.begin() + static_cast<ptrdiff_t>(std::min(count, places.size()));
  std::ranges::partial_sort(places, end, std::greater(), key);
  places.erase(end, places.end());
  return places;
}

// Those in demand, and one of the starter facts' in case these are all settled.
absl::StatusOr<std::vector<WeightedPlace>> PlacesToWeigh(const facts::Facts& facts, Store& store,
                                                         uint64_t seed) {
  ASSIGN_OR_RETURN(const auto demand, ReadDemand(store));
  const int64_t now = NowMs();
  std::vector<WeightedPlace> wanted;
  for (const auto& [name, its] : demand) {
    const auto age = static_cast<double>(std::max<int64_t>(now - its.last_ms, 0));
    wanted.push_back({name, std::log2(1 + its.scenes) * (1 + kFreshBoost / (1 + age / kFreshMs))});
  }
  std::vector<WeightedPlace> starters;
  for (const facts::Catalog::Item& item : facts.places().items()) {
    if (!item.abstract()) starters.push_back({item.name(), kStarterWeight});
  }
  std::vector<WeightedPlace> places = Draw(std::move(wanted), kPlacesWeighed, seed);
  std::ranges::move(Draw(std::move(starters), 1, seed), std::back_inserter(places));
  return places;
}

}  // namespace

absl::StatusOr<std::unique_ptr<QuestionSource>> QuestionSource::Open(
    const Environment& environment) {
  ASSIGN_OR_RETURN(LoadedFacts loaded, CurrentFacts(environment));
  return std::make_unique<QuestionSource>(std::move(loaded.facts), environment.store);
}

absl::StatusOr<std::vector<Question>> QuestionSource::Next(const QuestionOrder& order) const {
  std::vector<WeightedPlace> places = {{OwnName(facts_.places(), order.place)}};
  if (order.place.empty()) {
    ASSIGN_OR_RETURN(places, PlacesToWeigh(facts_, *store_, order.seed));
  }
  Choice best;
  for (const auto& [name, weight] : places) {
    ASSIGN_OR_RETURN(PlaceTopics topics, TopicsOf(facts_, *store_, name));
    if (topics.things.empty()) continue;
    Survey survey{.place = name, .priors = Priors(facts_, topics.names, topics.things)};
    survey.things = std::move(topics.things);
    ASSIGN_OR_RETURN(survey.standings, ReadStored<v1::StoredStanding>(*store_, StandingsKey(name)));
    Choice choice = ChooseQuestions(survey, order.count, order.seed, order.players);
    // The draw has favoured the heavier places already.
    choice.worth *= std::sqrt(weight) * Random(order.seed, name + "?").Uniform(0.5, 1.5);
    if (best.questions.empty() || choice.worth > best.worth) best = std::move(choice);
  }
  if (best.questions.empty() && order.count > 0) {
    return absl::NotFoundError(absl::StrCat(
        "nothing is known to be in ", Quoted(order.place), ": make a scene of it first",
        DidYouMean(Suggest(NormalizeName(order.place), facts_.places().AllNames()))));
  }
  return std::move(best.questions);
}

}  // namespace diorama::relations
