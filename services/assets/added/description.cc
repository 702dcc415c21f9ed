#include "services/assets/added/description.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "common/status.h"
#include "common/utf8.h"
#include "common/words.h"
#include "services/assets/library/library.h"

namespace diorama::assets {
namespace {

constexpr size_t kMaxFieldBytes = 200;

// What exporters and asset stores put in file names, beside the thing's own.
constexpr std::array kNoiseWords = {
    "sm",  "sk",       "mesh",    "model",  "models", "scene",  "source", "export", "final",
    "lod", "poly",     "lowpoly", "hd",     "obj",    "fbx",    "glb",    "gltf",   "dae",
    "stl", "untitled", "copy",    "prefab", "assets", "format", "meshes"};

// What the value should be like, if it is not.
const char* TrySet(const std::string& field, const std::string& text, Description& description) {
  const std::string lower = absl::AsciiStrToLower(text);
  if (field == "name") AddNames(text, description.names = {});
  if (field == "style") AddNames(text, description.styles = {});
  if (field == "title") description.title = text;
  if (field == "author") description.author = text;
  if (field == "licence") description.licence = text;
  if (field == "prefab") description.prefab = text;
  if (field == "size") {
    description.size = ParseSize(text);
    if (!description.size) return "a width, height and depth of up to 100 metres, like 0.6x0.9x0.5";
  }
  if (field == "units") {
    const Unit* unit = std::ranges::find(kUnits, lower, &Unit::name);
    float metres = unit == std::end(kUnits) ? 0 : unit->metres;
    if (metres == 0 && !(absl::SimpleAtof(absl::StrReplaceAll(text, {{",", "."}}), &metres) &&
                         metres >= 1e-6F && metres <= 1e6F)) {
      return "m, cm, mm, in, ft, or the metres in one, like 0.75";
    }
    description.metres_per_unit = metres;
  }
  if (field == "up") {
    if (lower != "y" && lower != "z") return "y or z";
    description.up = lower == "y" ? Up::kY : Up::kZ;
  }
  if (field == "helpers") {
    if (lower != "keep" && lower != "drop") return "keep or drop";
    description.keeps_helpers = lower == "keep";
  }
  if (field == "role" &&
      !v1::StoredModel::Role_Parse(absl::AsciiStrToUpper(text), &description.role.emplace())) {
    return "thing, dressed, part, figure, wall, doorway, window, floor or door";
  }
  if (field == "fit") {
    if (lower != "pack" && lower != "alone") return "pack or alone";
    description.fits_alone = lower == "alone";
  }
  if (field == "turn" && !(absl::SimpleAtof(text, &description.turn.emplace()) &&
                           std::abs(*description.turn) <= 360)) {
    return "degrees, like 90 or -90";
  }
  return nullptr;
}

}  // namespace

absl::Status SetField(const std::string& field, const std::string& text, Description& description) {
  if (text.empty()) return absl::OkStatus();
  if (text.size() > kMaxFieldBytes || !IsUtf8(text) ||
      std::ranges::any_of(text, absl::ascii_iscntrl)) {
    return Invalid(field, " must be one line of at most ", kMaxFieldBytes, " bytes");
  }
  const char* wanted = TrySet(field, text, description);
  return wanted == nullptr ? absl::OkStatus()
                           : Invalid(field, " ", Quoted(text), " must be ", wanted);
}

std::string RoleName(v1::StoredModel::Role role) {
  return absl::AsciiStrToLower(v1::StoredModel::Role_Name(role));
}

std::string SpaceWords(const std::string& name) {
  std::string spaced;
  for (size_t i = 0; i < name.size(); ++i) {
    const char here = name[i];
    const bool starts_word = i > 0 && absl::ascii_isupper(here) &&
                             (absl::ascii_islower(name[i - 1]) || absl::ascii_islower(name[i + 1]));
    if (starts_word) spaced += ' ';
    const bool is_letter = absl::ascii_isalpha(here) || here == '\'' || (here & 0x80) != 0;
    spaced += is_letter ? absl::ascii_tolower(here) : ' ';
  }
  return absl::StrJoin(SplitWords(spaced), " ");
}

std::string NameFromPath(const std::string& path) {
  for (std::filesystem::path rest = path; rest.has_relative_path(); rest = rest.parent_path()) {
    std::vector<std::string> words =
        SplitWords(absl::StrReplaceAll(SpaceWords(rest.stem().string()), {{"low poly", ""}}));
    std::erase_if(words, [](auto& word) { return word.size() == 1 || HasName(kNoiseWords, word); });
    if (!words.empty()) return absl::StrJoin(words, " ");
  }
  return "";
}

}  // namespace diorama::assets
