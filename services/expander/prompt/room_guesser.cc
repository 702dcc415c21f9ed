#include "services/expander/prompt/room_guesser.h"

#include <algorithm>
#include <cmath>

#include "common/words.h"
#include "services/expander/lexicon/homes.h"

namespace diorama::expander {
namespace {

// A room that nobody troubles to name is most often one of a home.
constexpr double kHomePrior = 2.5;
constexpr double kUsualPrior = 3;
constexpr double kUsualFactor = 1.3;
// A description that leaves out the bed is not of a bedroom.
constexpr double kChiefMissing = 3;
// A desk chair is this much of a chair.
constexpr double kBroaderShare = 0.7;
// A room that answers to more names than this would win by its size alone.
constexpr double kUsualNames = 60;

void Note(const facts::Facts& facts, const std::string& name, double likelihood,
          std::map<std::string, double>& has) {
  has[name] = std::max(has[name], likelihood);
  has[HeadNoun(name)] = std::max(has[HeadNoun(name)], likelihood * kBroaderShare);
  const facts::Catalog::Item* thing = facts.things().Find(name);
  if (thing == nullptr) return;
  for (const facts::Catalog::Item* broader : thing->lineage) {
    if (broader->abstract()) continue;
    has[broader->name()] = std::max(has[broader->name()], likelihood * kBroaderShare);
  }
}

}  // namespace

void RoomGuesser::Learn(const facts::Facts& facts) const {
  std::map<std::string, std::vector<facts::Content>> brings;
  for (const facts::Catalog::Item& item : facts.places().items()) {
    if (item.abstract() || item.name().starts_with("plain ")) continue;
    const facts::Place place = facts.DescribePlace({item.name()});
    if (place.has.empty() || place.is_building.value_or(false)) continue;
    Room& room = rooms_.emplace_back();
    room.name = place.name;
    room.chief = place.has.front().thing;
    room.prior = HasName(place.lineage, "home room") ? kHomePrior : 0;
    for (const facts::Content& had : place.has) {
      Note(facts, had.thing, had.likelihood, room.has);
      const auto [known, fresh] = brings.try_emplace(had.thing);
      if (fresh) known->second = facts.DescribeThing({had.thing}).brings;
      for (const facts::Content& brought : known->second) {
        Note(facts, brought.thing, had.likelihood * brought.likelihood, room.has);
      }
    }
  }
}

std::string RoomGuesser::Guess(const facts::Facts& facts, const std::vector<std::string>& things,
                               const std::vector<std::string>& usual) const {
  std::call_once(learnt_, [&] { Learn(facts); });
  std::vector<double> scores(rooms_.size());
  std::map<std::string, double> named;
  for (const std::string& name : things) Note(facts, name, 1, named);
  for (const auto& [name, share] : named) {
    const auto homes =
        std::ranges::count_if(rooms_, [&](const Room& room) { return room.has.contains(name); });
    if (homes == 0) continue;
    // A rare thing says more than a common one, and a large one more than a small one.
    const facts::Size size = facts.DescribeThing({name}).size.value_or(facts::Size{});
    const double weight = share * std::sqrt(std::max({size.width, size.height, size.depth})) *
                          std::log(1 + static_cast<double>(rooms_.size()) / homes);
    for (size_t i = 0; i < rooms_.size(); ++i) {
      const auto had = rooms_[i].has.find(name);
      if (had != rooms_[i].has.end()) scores[i] += weight * std::sqrt(had->second);
    }
  }
  std::string best;
  double best_score = 0;
  for (size_t i = 0; i < rooms_.size(); ++i) {
    const Room& room = rooms_[i];
    const bool is_usual = HasName(usual, room.name);
    const double score =
        (is_usual ? kUsualFactor : 1) * scores[i] /
            std::sqrt(std::max(1.0, static_cast<double>(room.has.size()) / kUsualNames)) +
        room.prior + (is_usual ? kUsualPrior : 0) -
        (named.contains(room.chief) || named.contains(HeadNoun(room.chief)) ? 0 : kChiefMissing);
    if (scores[i] > 0 && (best.empty() || score > best_score)) {
      best = room.name;
      best_score = score;
    }
  }
  return best;
}

}  // namespace diorama::expander
