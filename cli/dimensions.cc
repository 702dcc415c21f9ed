#include "cli/dimensions.h"

#include <cmath>
#include <map>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "common/utf8.h"
#include "pipeline/request_limits.h"

namespace diorama::cli {
namespace {

struct Length {
  double number = 0;
  std::string unit;
};

// Empty unless each part between the crosses starts with a number.
std::vector<Length> SplitLengths(const std::string& text) {
  const std::string plain = absl::StrReplaceAll(
      absl::AsciiStrToLower(text),
      {{"by", "x"}, {"×", "x"}, {"*", "x"}, {",", "."}, {"\u00A0", " "}, {"\u202F", " "}});
  std::vector<Length> lengths;
  for (const absl::string_view part : absl::StrSplit(plain, 'x')) {
    const size_t digits = std::min(part.find_first_not_of("0123456789.+- \t"), part.size());
    Length& length = lengths.emplace_back();
    if (!absl::SimpleAtod(part.substr(0, digits), &length.number)) return {};
    length.unit = std::string(absl::StripAsciiWhitespace(part.substr(digits)));
  }
  return lengths;
}

std::optional<double> MetresIn(const std::string& unit) {
  static const std::map<std::string, double> kUnits = {
      {"m", 1},     {"metre", 1},  {"metres", 1},  {"meter", 1},     {"meters", 1},
      {"cm", 0.01}, {"mm", 0.001}, {"ft", 0.3048}, {"feet", 0.3048}, {"'", 0.3048}};
  const auto found = kUnits.find(unit);
  return found != kUnits.end() ? std::optional(found->second) : std::nullopt;
}

template <typename... Parts>
absl::Status Refuse(const std::string& text, const Parts&... why) {
  return absl::InvalidArgumentError(absl::StrCat(Quoted(text), " ", why...));
}

}  // namespace

absl::StatusOr<RoomSize> ParseRoomSize(const std::string& text) {
  const std::vector<Length> lengths = SplitLengths(text);
  if (lengths.size() != 2 && lengths.size() != 3)
    return Refuse(text, "needs two numbers, like 5x4");
  std::vector<double> metres(lengths.size());
  std::string unit = "m";
  for (int i = static_cast<int>(lengths.size()) - 1; i >= 0; --i) {
    if (!lengths[i].unit.empty()) unit = lengths[i].unit;
    const std::optional<double> scale = MetresIn(unit);
    if (!scale) return Refuse(text, "has the unknown unit ", Quoted(unit), "; use m, cm, mm or ft");
    metres[i] = std::round(lengths[i].number * *scale * 1000) / 1000;
    const double most = i == 2 ? pipeline::kMaxRoomHeight : pipeline::kMaxRoomSide;
    if (metres[i] < pipeline::kMinRoomSide || metres[i] > most) {
      return Refuse(text, "needs ", i == 2 ? "a height" : "sides", " from ", pipeline::kMinRoomSide,
                    " to ", most, " m");
    }
  }
  return RoomSize{metres[0], metres[1],
                  metres.size() == 3 ? std::optional(metres[2]) : std::nullopt};
}

absl::StatusOr<PictureSize> ParsePictureSize(const std::string& text) {
  const auto suits = [](const Length& side) {
    return side.unit.empty() && side.number == std::floor(side.number) &&
           side.number >= pipeline::kMinPictureSide && side.number <= pipeline::kMaxPictureSide;
  };
  const std::vector<Length> sides = SplitLengths(text);
  if (sides.size() != 2 || !suits(sides[0]) || !suits(sides[1])) {
    return Refuse(text, "needs two whole numbers from ", pipeline::kMinPictureSide, " to ",
                  pipeline::kMaxPictureSide, ", like 1280x720");
  }
  return PictureSize{static_cast<int>(sides[0].number), static_cast<int>(sides[1].number)};
}

}  // namespace diorama::cli
