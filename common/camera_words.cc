#include "common/camera_words.h"

#include <cmath>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "common/status.h"
#include "common/words.h"

namespace diorama {
namespace {

// Metres.
constexpr double kFarthestCamera = 2000;
constexpr double kNearestTarget = 0.001;

bool ReadPoint(absl::string_view text, std::array<double, 3>& point) {
  const std::vector<absl::string_view> numbers = absl::StrSplit(text, ',');
  if (numbers.size() != point.size()) return false;
  for (size_t i = 0; i < point.size(); ++i) {
    if (!absl::SimpleAtod(numbers[i], &point[i]) || !(std::abs(point[i]) <= kFarthestCamera))
      return false;
  }
  return true;
}

}  // namespace

absl::StatusOr<CameraChoice> ReadCamera(absl::string_view text) {
  const std::string word = absl::AsciiStrToLower(absl::StripAsciiWhitespace(text));
  if (word.empty() || word == "overview") return CameraChoice{};
  if (word == "eye") return CameraChoice{CameraChoice::Kind::kEye};
  CameraChoice own{CameraChoice::Kind::kOwn};
  const std::vector<absl::string_view> ends = absl::StrSplit(word, ':');
  if (ends.size() != 2 || !ReadPoint(ends[0], own.place) || !ReadPoint(ends[1], own.target)) {
    return Invalid("camera ", Quoted(word), " is unknown; use overview, eye, or its place and its ",
                   "target in metres, up to ", kFarthestCamera, ", like 1,1.6,4:3,1,0");
  }
  if (std::hypot(own.place[0] - own.target[0], own.place[1] - own.target[1],
                 own.place[2] - own.target[2]) < kNearestTarget) {
    return Invalid("camera ", Quoted(word), " looks at its own place; move its target");
  }
  return own;
}

}  // namespace diorama
