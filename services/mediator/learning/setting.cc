#include "services/mediator/learning/setting.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "common/words.h"

namespace diorama::mediator::learning {
namespace {

constexpr char kStreet[] = "street";
constexpr char kNoPlace[] = "room";
constexpr size_t kMostLocations = 5;
constexpr size_t kMostProps = 12;
// Of an event's sentences, for a word to be the event's own.
constexpr double kMostly = 0.4;
// Of the accounts, for a place or a thing to be built.
constexpr double kOften = 0.08;

bool IsMotion(Deed deed) {
  return deed == Deed::kGoing || deed == Deed::kEntering || deed == Deed::kLeaving;
}

// The words whose shares add up to kOften, the commonest first.
std::vector<std::string> Commonest(const std::map<std::string, double>& shares, size_t most) {
  std::vector<std::string> words;
  for (const auto& [word, share] : shares) {
    if (share >= kOften) words.push_back(word);
  }
  std::ranges::stable_sort(words, std::greater(), [&](auto& word) { return shares.at(word); });
  words.resize(std::min(words.size(), most));
  return words;
}

class Stager {
 public:
  Stager(const PlotGraph& graph, const std::vector<Clause>& clauses, const Dictionary& dictionary)
      : graph_(graph), events_(graph.events), clauses_(clauses), dictionary_(dictionary) {
    for (const PlotEvent& event : events_) {
      nouns_.push_back(CommonWords(event, clauses, &Clause::nouns, kMostly));
      std::erase_if(nouns_.back(), [&](auto& noun) { return HasName(graph.characters, noun); });
    }
    setting_.scenes.resize(events_.size());
  }

  Setting Stage() && {
    FindLocations();
    for (size_t e = 0; e < events_.size(); ++e) Locate(e);
    FindStarts();
    FindProps();
    return std::move(setting_);
  }

 private:
  const Clause& Typical(size_t event) const { return clauses_[events_[event].typical]; }

  // Nearly any sense of a word will do where people go into it: a bank's ninth is the building.
  bool IsPlace(const std::string& noun, Deed motion) const {
    const size_t senses = !IsMotion(motion) ? 1 : motion == Deed::kGoing ? 2 : 10;
    return !dictionary_.IsKindOf(noun, 1, {"vehicle", "furniture", "door", "window"}) &&
           dictionary_.IsKindOf(noun, senses,
                                {"building", "room", "housing", "place of business", "depository",
                                 "terminal", "airfield", "station"});
  }

  bool Crosses(size_t e, Deed motion) const {
    return Typical(e).deed == motion && !events_[e].actors.empty() &&
           HasName(nouns_[e], setting_.locations[0].name);
  }

  // The commonest event that goes this way through the main place's door.
  std::optional<size_t> Crossing(Deed motion) const {
    std::optional<size_t> best;
    for (size_t e = 0; e < events_.size(); ++e) {
      if (!Crosses(e, motion)) continue;
      if (!best || events_[e].share > events_[*best].share) best = e;
    }
    return best;
  }

  void FindLocations() {
    std::map<std::string, double> shares;
    for (size_t e = 0; e < events_.size(); ++e) {
      const Deed motion = Typical(e).deed;
      for (const std::string& noun : nouns_[e]) {
        if (!IsPlace(noun, motion)) continue;
        shares[noun] += events_[e].share * (motion == Deed::kEntering ? 3 : 1);
      }
    }
    const std::vector<std::string> places = Commonest(shares, kMostLocations - 1);
    const std::string main = places.empty() ? kNoPlace : places.front();
    setting_.locations = {{main}, {kStreet, main}};
    for (size_t i = 1; i < places.size(); ++i) {
      const bool is_inside = !dictionary_.IsKindOf(places[i], 2, {"building", "housing"});
      setting_.locations.push_back({places[i], is_inside ? main : kStreet});
    }
    entry_ = Crossing(Deed::kEntering);
    if (!entry_) entry_ = Crossing(Deed::kGoing);
    exit_ = Crossing(Deed::kLeaving);
    if (entry_ && exit_ && *exit_ < *entry_) exit_.reset();
  }

  void Locate(size_t e) {
    Setting::Scene& scene = setting_.scenes[e];
    const std::string& main = setting_.locations[0].name;
    // The street is for those who have yet to come in or have left. The others stay at their posts.
    const auto goes_with = [&](size_t crossing) {
      return events_[e].actors.empty() || HasName(events_[crossing].actors, events_[e].actors[0]) ||
             !HasNamedDoer(e);
    };
    const bool is_outside = (entry_ && e <= *entry_ && goes_with(*entry_)) ||
                            (exit_ && e > *exit_ && goes_with(*exit_));
    scene.location = is_outside ? kStreet : main;
    if (e == entry_ || Crosses(e, Deed::kEntering)) {
      scene = {kStreet, main};
    } else if (Crosses(e, Deed::kLeaving)) {
      scene = {main, kStreet};
    }
    for (size_t i = 2; i < setting_.locations.size(); ++i) {
      const auto& [name, beside] = setting_.locations[i];
      if (!HasName(nouns_[e], name) || !scene.destination.empty()) continue;
      const Deed motion = events_[e].actors.empty() ? Deed::kOther : Typical(e).deed;
      scene.location = !IsMotion(motion) || motion == Deed::kLeaving ? name : beside;
      if (IsMotion(motion)) scene.destination = motion == Deed::kLeaving ? beside : name;
    }
    if (!scene.destination.empty()) return;
    for (const std::string& name : CommonWords(events_[e], clauses_, &Clause::names, kMostly)) {
      if (HasName(graph_.characters, name) && !HasName(events_[e].actors, name)) {
        scene.company.push_back(name);
      }
    }
  }

  bool HasNamedDoer(size_t event) const { return !Typical(event).doers.empty(); }

  void FindStarts() {
    // By what each surely does, before what it may do.
    for (const bool takes_optional : {false, true}) {
      for (size_t e = 0; e < events_.size(); ++e) {
        if (events_[e].optional && !takes_optional && e != entry_) continue;
        for (const std::string& actor : events_[e].actors) {
          setting_.starts.try_emplace(actor, setting_.scenes[e].location);
        }
      }
    }
  }

  bool IsThing(const std::string& noun) const {
    return std::ranges::count(setting_.locations, noun, &Setting::Location::name) == 0 &&
           (dictionary_.IsKindOf(noun, 2, {"food", "foodstuff"}) ||
            dictionary_.IsKindOf(noun, 1,
                                 {"artifact", "money", "commercial document", "written record"})) &&
           !dictionary_.IsKindOf(noun, 1, {"structure", "way", "facility", "movie"});
  }

  void FindProps() {
    std::map<std::string, double> shares;
    for (size_t e = 0; e < events_.size(); ++e) {
      for (const std::string& noun : nouns_[e]) {
        if (IsThing(noun)) shares[noun] += events_[e].share;
      }
    }
    for (const std::string& name : Commonest(shares, kMostProps)) {
      const bool is_vehicle = dictionary_.IsKindOf(name, 1, {"vehicle"});
      const bool is_portable = !is_vehicle && !dictionary_.IsKindOf(name, 1, {"furniture"});
      Setting::Prop prop{name};
      double most = 0;
      for (size_t e = 0; e < events_.size(); ++e) {
        if (!HasName(nouns_[e], name)) continue;
        Setting::Scene& scene = setting_.scenes[e];
        const Deed deed = Typical(e).deed;
        const bool is_handled = is_portable && !events_[e].actors.empty();
        if (most == 0 && is_handled && (deed == Deed::kGiving || deed == Deed::kShowing)) {
          prop.holder = events_[e].actors[0];
        }
        if (events_[e].share > most) prop.location = is_vehicle ? kStreet : scene.location;
        most = std::max(most, events_[e].share);
        const bool is_given = deed == Deed::kGiving && !scene.company.empty();
        if (is_handled && scene.prop.empty() && (is_given || deed == Deed::kTaking)) {
          scene.prop = name;
          if (is_given) scene.receiver = scene.company[0];
        }
      }
      setting_.props.push_back(std::move(prop));
    }
  }

  const PlotGraph& graph_;
  const std::vector<PlotEvent>& events_;
  const std::vector<Clause>& clauses_;
  const Dictionary& dictionary_;
  std::vector<std::vector<std::string>> nouns_;
  std::optional<size_t> entry_;
  std::optional<size_t> exit_;
  Setting setting_;
};

}  // namespace

Setting FindSetting(const PlotGraph& graph, const std::vector<Clause>& clauses,
                    const Dictionary& dictionary) {
  return Stager(graph, clauses, dictionary).Stage();
}

}  // namespace diorama::mediator::learning
