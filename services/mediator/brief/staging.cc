#include "services/mediator/brief/staging.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "common/bounds.h"
#include "common/look_words.h"
#include "common/space/room_message.h"
#include "common/status.h"
#include "common/words.h"
#include "platform/json/json.h"

namespace diorama::mediator::brief {
namespace {

constexpr int kStagingFormat = 1;
constexpr size_t kMaxStagingBytes = size_t{256} << 10;
constexpr size_t kLongestWords = 80;  // Bytes. The expander and assets take 100.
constexpr int kMaxScatters = 32;
// Metres, and m².
constexpr double kLeastArea = 20;
constexpr double kMostArea = 1000;
constexpr double kLowestEdge = 0.2;
constexpr double kSmallestScatter = 0.05;
constexpr double kLargestScatter = 10;
constexpr double kFarthestSight = 20;
constexpr double kMostPatience = 60;  // Seconds.

absl::Status CheckColour(const std::string& field, const std::string& colour) {
  if (colour.empty() || (colour.size() == 7 && colour[0] == '#' &&
                         std::all_of(colour.begin() + 1, colour.end(), absl::ascii_isxdigit))) {
    return absl::OkStatus();
  }
  return Invalid(field, ".colour must be written like #8a5a36");
}

absl::Status CheckTerrain(const v1::Terrain& terrain, const std::string& field) {
  if (terrain.name().empty()) return Invalid(field, " needs a name");
  RETURN_IF_ERROR(CheckRange(field + ".area", terrain.area(), kLeastArea, kMostArea));
  RETURN_IF_ERROR(
      CheckRange(field + ".edge_height", terrain.edge_height(), kLowestEdge, kLargestScatter));
  for (const auto& [name, finish] : {std::pair(".ground", &terrain.ground()),
                                     {".edge", &terrain.edge()},
                                     {".path", &terrain.path()}}) {
    RETURN_IF_ERROR(CheckColour(field + name, finish->colour()));
    std::vector<std::string> materials = LookWords("floor");
    for (const std::string& word : LookWords("ground")) AddName(materials, word);
    RETURN_IF_ERROR(CheckWord(field + name + ".material", finish->material(), materials));
  }
  for (const auto& [name, list] :
       {std::pair(".border", &terrain.border()), {".scatter", &terrain.scatter()}}) {
    RETURN_IF_ERROR(CheckRange("the length of " + field + name, list->size(), 0, kMaxScatters));
    for (int i = 0; i < list->size(); ++i) {
      const v1::Scatter& scatter = list->at(i);
      const std::string own = absl::StrCat(field, name, "[", i, "]");
      if (PlainWords(scatter.model()).empty()) return Invalid(own, " needs a model");
      RETURN_IF_ERROR(CheckRange(own + ".amount", scatter.amount(), 0, 100));
      const v1::Size& size = scatter.size();
      for (const double side : {size.width(), size.height(), size.depth()}) {
        RETURN_IF_ERROR(
            CheckRange("a side of " + own + ".size", side, kSmallestScatter, kLargestScatter));
      }
    }
  }
  return absl::OkStatus();
}

absl::Status CheckThingRule(const v1::ThingRule& rule, const std::string& field) {
  RETURN_IF_ERROR(CheckColour(field, rule.colour()));
  RETURN_IF_ERROR(
      CheckWord(field + ".behaviour", rule.behaviour(), {"idle", "patrol", "follow", "wander"}));
  if (!rule.has_sight()) return absl::OkStatus();
  RETURN_IF_ERROR(CheckRange(field + ".sight.range", rule.sight().range(), 0.5, kFarthestSight));
  RETURN_IF_ERROR(CheckRange(field + ".sight.angle", rule.sight().angle(), 1, 360));
  return CheckRange(field + ".sight.patience", rule.sight().patience(), 0, kMostPatience);
}

absl::Status Check(const v1::Staging& staging, const std::string& source) {
  if (staging.format() < 0 || staging.format() > kStagingFormat) {
    return Invalid(source, ": format is ", staging.format(), ", and this Diorama reads ",
                   kStagingFormat, "; use a newer one");
  }
  if (staging.ByteSizeLong() > kMaxStagingBytes) {
    return Invalid(source, ": is over the limit of ", kMaxStagingBytes >> 10, " KiB");
  }
  for (int i = 0; i < staging.terrains_size(); ++i) {
    RETURN_IF_ERROR(CheckTerrain(staging.terrains(i), absl::StrCat(source, ": terrains[", i, "]")));
  }
  for (int i = 0; i < staging.places_size(); ++i) {
    const v1::PlaceRule& rule = staging.places(i);
    const bool is_storey_alone = rule.has_storey() && rule.prompt().empty();
    if (rule.prompt().empty() == rule.terrain().empty() && !is_storey_alone) {
      return Invalid(source, ": places[", i, "] needs either a prompt or a terrain, or a storey");
    }
    RETURN_IF_ERROR(CheckRange(absl::StrCat(source, ": places[", i, "].storey"), rule.storey(),
                               -kMaxStoreys, kMaxStoreys - 1));
  }
  for (const auto& [name, rules] :
       {std::pair(": props[", &staging.props()), {": characters[", &staging.characters()}}) {
    for (int i = 0; i < rules->size(); ++i) {
      RETURN_IF_ERROR(CheckThingRule(rules->at(i), absl::StrCat(source, name, i, "]")));
    }
  }
  for (int i = 0; const v1::ActionRule& rule : staging.actions()) {
    RETURN_IF_ERROR(CheckWord(absl::StrCat(source, ": actions[", i++, "].control"), rule.control(),
                              {"walk", "action", "menu"}));
  }
  for (int i = 0; const v1::InterfaceRule& rule : staging.interface()) {
    const std::string field = absl::StrCat(source, ": interface[", i++, "]");
    RETURN_IF_ERROR(CheckWord(field + ".panel", rule.panel(), {"inventory", "map"}));
    RETURN_IF_ERROR(CheckWord(field + ".camera", rule.camera(), {"rooms", "follow", "3d"}));
  }
  return CheckColour(source + ": campaign", staging.campaign().colour());
}

}  // namespace

absl::StatusOr<v1::Staging> StagingInForce(const v1::Staging& own,
                                           const std::filesystem::path& data,
                                           const std::string& source) {
  const std::filesystem::path path = data / "stories" / "staging.json";
  v1::Staging standard;
  if (const absl::Status status = ReadJsonFile(path, standard); !status.ok()) {
    return absl::FailedPreconditionError(status.message());
  }
  v1::Staging all = own;
  const google::protobuf::Reflection& reflection = *v1::Vocabulary::GetReflection();
  std::vector<const google::protobuf::FieldDescriptor*> replaced;
  reflection.ListFields(own.predicates(), &replaced);
  for (const auto* field : replaced) reflection.ClearField(standard.mutable_predicates(), field);
  if (own.has_campaign()) standard.clear_campaign();
  all.MergeFrom(standard);
  RETURN_IF_ERROR(Check(own, source));
  if (const absl::Status status = Check(standard, path.string()); !status.ok()) {
    return absl::FailedPreconditionError(status.message());
  }
  all.set_format(kStagingFormat);
  return all;
}

absl::StatusOr<v1::Staging> ReadStaging(const v1::StoryFile& file,
                                        const std::filesystem::path& data) {
  const std::string source = file.name().empty() ? "staging" : file.name();
  v1::Staging own;
  RETURN_IF_ERROR(FromJson(file.text(), source, own));
  RETURN_IF_ERROR(StagingInForce(own, data, source).status());
  return own;
}

v1::Staging Ahead(const v1::Staging& first, v1::Staging second) {
  if (first.has_campaign()) second.clear_campaign();
  if (!first.building().empty()) second.clear_building();
  v1::Staging both = first;
  both.MergeFrom(second);
  return both;
}

std::string PlainWords(const std::string& name) {
  const std::vector<std::string> words = absl::StrSplit(
      absl::AsciiStrToLower(name), absl::ByAnyChar("0123456789-_ "), absl::SkipEmpty());
  std::string plain = absl::StrJoin(words, " ");
  // Cut between characters.
  size_t length = std::min(plain.size(), kLongestWords);
  while (length < plain.size() && length > 0 && (plain[length] & 0xc0) == 0x80) --length;
  plain.resize(length);
  return plain;
}

bool Fits(const Words& rule_types, const Words& rule_names, const std::vector<std::string>& types,
          const std::string& name) {
  const auto is_type = [&](const std::string& wanted) {
    return std::ranges::count(types, absl::AsciiStrToLower(wanted)) > 0;
  };
  const std::string words = PlainWords(name) + " ";
  const auto is_name = [&](const std::string& wanted) {
    const std::string plain = PlainWords(wanted);
    // With digits, it means one object.
    if (plain.empty() || std::ranges::any_of(wanted, absl::ascii_isdigit)) {
      return absl::EqualsIgnoreCase(wanted, name);
    }
    return absl::StrContains(words, plain + " ");
  };
  return (rule_types.empty() || std::ranges::any_of(rule_types, is_type)) &&
         (rule_names.empty() || std::ranges::any_of(rule_names, is_name));
}

}  // namespace diorama::mediator::brief
