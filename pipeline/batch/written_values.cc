#include "pipeline/batch/written_values.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "common/facts/landscape_lines.h"
#include "common/status.h"
#include "common/utf8.h"
#include "common/whole_number.h"
#include "pipeline/request_limits.h"
#include "platform/blobs/content_hash.h"

namespace diorama::pipeline {
namespace {

constexpr size_t kMaxPromptBytesInId = 80;
constexpr size_t kHashDigits = 8;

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

}  // namespace

absl::Status ApplyRoomSize(const std::string& text, v1::Room& room) {
  static const std::map<std::string, double> kMetresIn = {
      {"m", 1},     {"metre", 1},  {"metres", 1},  {"meter", 1},     {"meters", 1},
      {"cm", 0.01}, {"mm", 0.001}, {"ft", 0.3048}, {"feet", 0.3048}, {"'", 0.3048}};
  const auto refuse = [&](const auto&... why) { return Invalid(Quoted(text), " ", why...); };
  const std::vector<Length> lengths = SplitLengths(text);
  if (lengths.size() != 2 && lengths.size() != 3) return refuse("needs two numbers, like 5x4");
  std::vector<double> metres(lengths.size());
  std::string unit = "m";
  for (int i = static_cast<int>(lengths.size()) - 1; i >= 0; --i) {
    if (!lengths[i].unit.empty()) unit = lengths[i].unit;
    if (!kMetresIn.contains(unit)) {
      return refuse("has the unknown unit ", Quoted(unit), "; use m, cm, mm or ft");
    }
    metres[i] = std::round(lengths[i].number * kMetresIn.at(unit) * 1000) / 1000;
    const double most = i == 2 ? kMaxRoomHeight : facts::kMaxSiteSide;
    if (metres[i] >= kMinRoomSide && metres[i] <= most) continue;
    return refuse(i == 2 ? "needs a height from " : "needs sides from ", kMinRoomSide, " to ", most,
                  " m");
  }
  if (!room.outline().empty()) return refuse("cannot go with an outline; give one of them");
  room.set_width(metres[0]);
  room.set_depth(metres[1]);
  if (metres.size() == 3) room.set_height(metres[2]);
  return absl::OkStatus();
}

absl::Status ApplyPictureSize(const std::string& text, v1::GenerateRequest& request) {
  const auto suits = [](const Length& side) {
    return side.unit.empty() && side.number == std::floor(side.number) &&
           side.number >= kMinPictureSide && side.number <= kMaxPictureSide;
  };
  const std::vector<Length> sides = SplitLengths(text);
  if (sides.size() != 2 || !suits(sides[0]) || !suits(sides[1])) {
    return Invalid(Quoted(text), " needs two whole numbers from ", kMinPictureSide, " to ",
                   kMaxPictureSide, ", like 1280x720");
  }
  request.set_width(static_cast<int>(sides[0].number));
  request.set_height(static_cast<int>(sides[1].number));
  return absl::OkStatus();
}

absl::StatusOr<SeedRange> ParseSeedRange(const std::string& text) {
  const std::vector<std::string> ends = absl::StrSplit(
      absl::StrReplaceAll(text, {{"–", "-"}, {"—", "-"}, {"−", "-"}, {"..", "-"}, {" to ", "-"}}),
      '-');
  const std::optional<uint32_t> first = ParseWholeNumber(ends.front());
  const std::optional<uint32_t> last = ParseWholeNumber(ends.back());
  if (ends.size() > 2 || !first || !last) {
    return Invalid(Quoted(text), " must be plain digits from 0 to ",
                   std::numeric_limits<uint32_t>::max(), ", or a range like 1-500");
  }
  if (*first > *last) return Invalid(Quoted(text), " runs backwards; write ", *last, "-", *first);
  return SeedRange{*first, *last, ends.size() == 2};
}

std::string IdFromPrompt(const std::string& prompt) {
  std::string id;
  for (const unsigned char c : absl::StrReplaceAll(prompt, {{"\u00A0", " "}})) {
    if (absl::ascii_isalnum(c) || !absl::ascii_isascii(c)) {
      id += absl::ascii_tolower(c);
    } else if (!id.empty() && id.back() != '-') {
      id += '-';
    }
  }
  if (id.ends_with('-')) id.pop_back();
  if (!id.empty() && id.size() <= kMaxPromptBytesInId) return id;
  id.resize(std::min(id.size(), kMaxPromptBytesInId));
  while (!IsUtf8(id)) id.pop_back();
  return absl::StrCat(id, id.empty() ? "" : "-", ContentHash(prompt).substr(0, kHashDigits));
}

absl::Status CheckId(const std::string& id) {
  const auto refuse = [&](const auto&... why) { return Invalid("id ", Quoted(id), " ", why...); };
  if (id.size() > kMaxIdBytes) return refuse("is over the limit of ", kMaxIdBytes, " bytes");
  const auto unfit = [](unsigned char c) {
    return c == '/' || c == '\\' || absl::ascii_iscntrl(c);
  };
  if (id.empty() || id.starts_with('.') || std::ranges::any_of(id, unfit)) {
    return refuse("must be a folder's plain name, with no slash and no dot at its start");
  }
  if (id == kModelsFolder || id.ends_with(".html") || id.ends_with(".jsonl")) {
    return refuse("is kept for the catalog's own files; choose another");
  }
  return absl::OkStatus();
}

}  // namespace diorama::pipeline
