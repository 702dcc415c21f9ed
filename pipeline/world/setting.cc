#include "pipeline/world/setting.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/random.h"
#include "common/status_macros.h"
#include "pipeline/problem.h"
#include "pipeline/world/staging.h"

namespace diorama::pipeline {
namespace {

// A quarter of a lone room's. bench/placer shows how little the rest gain.
constexpr int kRestarts = 32;
// The placer finds places for so many props of a room. The rest go on its floor.
constexpr int kMostPlacedProps = 24;
constexpr int kMostTypes = 4;

constexpr char kPlainRoom[] = "plain room";
// The terrain of a place that the expander knows to be outdoors and no rule fits, and how it says
// so.
constexpr char kOpenGround[] = "meadow";
constexpr char kOutdoorsRefusal[] = " is outdoors";

// Floor in m².
constexpr double kLeastArea = 12;
constexpr double kMostArea = 1500;
constexpr double kPlayRoom = 1.1;  // Times the usual floor, since people run about in it.
constexpr double kDoorArea = 1.5;
constexpr double kCharacterArea = 1;
constexpr double kWayAround = 0.7;  // Metres, beside a prop.

struct Guess {
  std::string prompt;
  std::string terrain;
  bool by_rule = false;
};

void GuessFromWords(const std::string& name, std::vector<Guess>& guesses) {
  constexpr absl::string_view kRoom = "room";
  const std::string words = PlainWords(name);
  if (words.empty()) return;
  guesses.push_back({words});
  if (const size_t space = words.rfind(' '); space != std::string::npos) {
    const std::string last = words.substr(space + 1);
    if (last != kRoom) guesses.push_back({last});
    guesses.push_back({words.substr(0, space)});
  } else if (words.size() > kRoom.size() && absl::EndsWith(words, kRoom)) {
    guesses.push_back({absl::StrCat(words.substr(0, words.size() - kRoom.size()), " ", kRoom)});
  }
}

std::vector<Guess> Guesses(const std::vector<v1::PlaceRule>& rules,
                           const v1::LevelLocation& location) {
  std::vector<Guess> guesses;
  const auto by_rule = [&](auto applies) {
    const auto rule = std::ranges::find_if(rules, [&](const v1::PlaceRule& each) {
      return applies(each) && Fits(each.types(), each.names(), location.types(), location.name());
    });
    if (rule != rules.end()) guesses.push_back({rule->prompt(), rule->terrain(), true});
  };
  // A type may also be one of a rule's names: (type glade forest).
  const auto type_by_rule = [&](const std::string& type) {
    const auto rule = std::ranges::find_if(rules, [&](const v1::PlaceRule& each) {
      return each.types().empty() && !each.names().empty() && Fits({}, each.names(), {}, type);
    });
    if (rule != rules.end()) guesses.push_back({rule->prompt(), rule->terrain(), true});
  };
  by_rule([](const v1::PlaceRule& rule) { return !rule.types().empty(); });
  for (int i = 0; i < std::min(location.types_size(), kMostTypes); ++i) {
    type_by_rule(location.types(i));
    GuessFromWords(location.types(i), guesses);
  }
  by_rule([](const v1::PlaceRule& rule) { return !rule.names().empty(); });
  GuessFromWords(location.name(), guesses);
  by_rule([](const v1::PlaceRule& /*any*/) { return true; });
  return guesses;
}

v1::SceneRequest RequestFor(const Workshop& workshop, const std::string& name,
                            const v1::World& world) {
  v1::SceneRequest request;
  request.set_seed(static_cast<uint32_t>(Random(workshop.request.seed(), name).Next()));
  request.set_restarts(kRestarts);
  *request.mutable_models() = workshop.request.models();
  for (const v1::StoryThing& prop : world.props()) {
    if (prop.location() != name || prop.relation() != "at") continue;
    v1::Object& object = *request.add_objects();
    object.set_id(absl::StrCat(kPropPrefix, prop.name()));
    object.set_category(prop.category());
    *object.mutable_size() = prop.size();
    if (request.objects_size() == kMostPlacedProps) break;
  }
  return request;
}

}  // namespace

std::vector<v1::PlaceRule> PlaceRulesFor(const v1::Staging& staging, const v1::Level& level) {
  std::vector<v1::PlaceRule> rules;
  for (const v1::PlaceRule& rule : staging.places()) {
    const auto is_sign = [&](const v1::LevelLocation& other) {
      return Fits(rule.alongside(), {}, other.types(), other.name()) ||
             Fits({}, rule.alongside(), other.types(), other.name());
    };
    if (std::ranges::any_of(level.locations(), is_sign)) rules.push_back(rule);
  }
  return rules;
}

absl::StatusOr<Setting> ChooseSetting(const Workshop& workshop,
                                      const std::vector<v1::PlaceRule>& rules,
                                      const v1::LevelLocation& location, const v1::World& world) {
  Setting setting{.request = RequestFor(workshop, location.name(), world)};
  const auto expand = [&](const std::string& prompt) {
    setting.request.set_prompt(prompt);
    return workshop.stages.Expand(ExpandRequestFor(setting.request)).get();
  };
  for (const Guess& guess : Guesses(rules, location)) {
    setting.terrain = FindTerrain(workshop.staging, guess.terrain);
    if (setting.terrain != nullptr) return setting;
    absl::StatusOr<v1::ExpandReply> reply = expand(guess.prompt);
    if (reply.ok()) {
      setting.expansion = *std::move(reply);
      return setting;
    }
    const absl::Status& refusal = reply.status();
    if (!absl::IsNotFound(refusal) && !absl::IsInvalidArgument(refusal)) return refusal;
    if (guess.by_rule) {
      return absl::InvalidArgumentError(
          absl::StrCat("staging: the prompt for ", location.name(), ": ", refusal.message()));
    }
    if (absl::StrContains(refusal.message(), kOutdoorsRefusal)) {
      setting.terrain = FindTerrain(workshop.staging, kOpenGround);
      if (setting.terrain != nullptr) return setting;
    }
  }
  ASSIGN_OR_RETURN(setting.expansion, expand(kPlainRoom));
  setting.note =
      absl::StrCat(location.name(), " is no known place, so it is a plain room; give it ",
                   "a type, or a rule in a staging file");
  return setting;
}

v1::RoomOrder OrderRoom(const Setting& setting, const std::string& name, const v1::World& world) {
  const v1::Place& place = setting.expansion.place();
  const v1::Wishes& wishes = setting.expansion.wishes();
  Random random(setting.request.seed(), "shape");
  double area = setting.terrain != nullptr ? setting.terrain->area() : kPlayRoom * place.area();
  double shape = place.elongation() > 0 ? place.elongation() : random.Uniform(0.7, 0.9);
  if (wishes.width() > 0) {
    area = wishes.width() * wishes.depth();
    shape = wishes.depth() / wishes.width();
  }
  for (const v1::Connection& connection : world.connections()) {
    if (connection.from().location() == name || connection.to().location() == name) {
      area += kDoorArea;
    }
  }
  for (const v1::StoryThing& prop : world.props()) {
    if (prop.location() != name || prop.relation() != "at") continue;
    area += (prop.size().width() + kWayAround) * (prop.size().depth() + kWayAround);
  }
  area += kCharacterArea * static_cast<double>(std::ranges::count(world.characters(), name,
                                                                  &v1::StoryThing::location));
  area = std::clamp(area, kLeastArea, kMostArea);
  shape = std::clamp(shape, 0.5, 2.0);
  v1::RoomOrder order;
  order.set_name(name);
  order.set_width(std::sqrt(area / shape));
  order.set_depth(std::sqrt(area * shape));
  return order;
}

}  // namespace diorama::pipeline
