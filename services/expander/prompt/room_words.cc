#include "services/expander/prompt/room_words.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "absl/strings/str_split.h"
#include "common/words.h"
#include "services/expander/prompt/tokens.h"

namespace diorama::expander {
namespace {

using Field = double Wishes::*;

// Of a room that is given only by its area, or by one side.
constexpr double kWidthOverDepth = 1.25;
constexpr std::array<Field, 3> kSides = {&Wishes::width, &Wishes::depth, &Wishes::height};

struct RoomWord {
  absl::string_view words;  // Between bars.
  Field field;
  double value = 0;
};

constexpr auto kAdjectives = std::to_array<RoomWord>({
    {"tiny|cramped|poky", &Wishes::scale, 0.4},
    {"small|smaller|smallish|little|compact|cosy|cozy|snug", &Wishes::scale, 0.6},
    {"medium|medium-sized|mid-sized|midsize|average|normal|ordinary|typical|standard|regular|plain|"
     "simple|furnished",
     &Wishes::scale, 1},
    {"big|bigger|large|larger|spacious|roomy", &Wishes::scale, 1.6},
    {"huge|vast|enormous|giant|gigantic|massive|grand", &Wishes::scale, 2.5},
    {"empty|unfurnished", &Wishes::clutter, kEmptyClutter},
    {"bare|spartan", &Wishes::clutter, 0.2},
    {"tidy|neat|clean|sparse|sparsely|minimal|minimalist|uncluttered|orderly", &Wishes::clutter,
     0.4},
    {"cluttered|crowded|crammed|busy|packed", &Wishes::clutter, 2},
});

constexpr auto kSideWords = std::to_array<RoomWord>({
    {"wide|width", &Wishes::width},
    {"deep|depth|long|length", &Wishes::depth},
    {"high|height|ceiling|ceilings", &Wishes::height},
});

template <size_t kSize>
const RoomWord* Find(const std::array<RoomWord, kSize>& table, const std::string& word) {
  for (const RoomWord& row : table) {
    if (HasName(absl::StrSplit(row.words, '|'), word)) return &row;
  }
  return nullptr;
}

// Reads the measure that starts at one token, if one does.
class Measure {
 public:
  Measure(const std::vector<std::string>& tokens, size_t start) : tokens_(tokens), end_(start) {}

  bool ReadInto(Wishes& wishes) {
    const RoomWord* named = TakeSideWord();
    if (named != nullptr) TakeOne({"of", "is"});
    if (!TakeLength()) return false;
    if (named == nullptr && !lengths_[0].unit && TakeOne({"square", "sq"})) return ReadArea(wishes);
    if (named == nullptr && lengths_[0].unit) named = TakeSideWord();
    if (named != nullptr) {
      if (named->field == &Wishes::height) TakeOne({"ceiling", "ceilings"});
      const bool taken = named->field == &Wishes::depth && wishes.depth != 0;
      Set(wishes.*(taken ? &Wishes::width : named->field), Metres(0));
      return true;
    }
    while (lengths_.size() < kSides.size() && NumberOf(At(end_ + 1)) && TakeOne({"x", "by"})) {
      TakeLength();
    }
    if (lengths_.size() < 2 || wishes.width != 0) return false;
    for (size_t i = 0; i < lengths_.size(); ++i) Set(wishes.*kSides[i], Metres(i));
    return true;
  }

  size_t end() const { return end_; }

 private:
  struct Length {
    double number;
    std::optional<double> unit;
  };

  static void Set(double& side, double metres) {
    side = std::round(metres * 100) / 100;
    if (side == 0) side = kSideOfNothing;
  }

  std::string At(size_t index) const { return index < tokens_.size() ? tokens_[index] : ""; }

  bool TakeOne(std::initializer_list<absl::string_view> words) {
    if (std::ranges::count(words, At(end_)) == 0) return false;
    ++end_;
    return true;
  }

  const RoomWord* TakeSideWord() {
    const RoomWord* word = Find(kSideWords, At(end_));
    if (word != nullptr) ++end_;
    return word;
  }

  bool TakeLength() {
    const std::optional<double> number = NumberOf(At(end_));
    if (!number) return false;
    lengths_.push_back({*number, MetresIn(At(++end_))});
    if (lengths_.back().unit) ++end_;
    return true;
  }

  double Metres(size_t index) const {
    const double shared = lengths_.back().unit.value_or(lengths_.front().unit.value_or(1));
    return lengths_[index].number * lengths_[index].unit.value_or(shared);
  }

  bool ReadArea(Wishes& wishes) {
    const std::optional<double> unit = MetresIn(At(end_++));
    if (!unit) return false;
    const double area = std::max(lengths_[0].number, 0.0) * *unit * *unit;
    Set(wishes.width, std::sqrt(area * kWidthOverDepth));
    Set(wishes.depth, std::sqrt(area / kWidthOverDepth));
    return true;
  }

  const std::vector<std::string>& tokens_;
  size_t end_;
  std::vector<Length> lengths_;
};

}  // namespace

void TakeRoomSize(std::vector<std::string>& tokens, Wishes& wishes) {
  for (size_t start = 0; start < tokens.size();) {
    if (Measure measure(tokens, start); measure.ReadInto(wishes)) {
      // "5 m wide by 4 m deep"
      const bool joined = measure.end() + 1 < tokens.size() && tokens[measure.end()] == "by" &&
                          NumberOf(tokens[measure.end() + 1]);
      tokens.erase(tokens.begin() + start, tokens.begin() + measure.end() + (joined ? 1 : 0));
    } else {
      ++start;
    }
  }
  if (wishes.depth == 0) wishes.depth = std::round(wishes.width / kWidthOverDepth * 100) / 100;
  if (wishes.width == 0) wishes.width = std::round(wishes.depth / kWidthOverDepth * 100) / 100;
}

bool ApplyAdjective(const std::string& word, Wishes& wishes) {
  const RoomWord* adjective = Find(kAdjectives, word);
  if (adjective == nullptr) return false;
  // "Small and simple" is small.
  double& field = wishes.*adjective->field;
  if (adjective->value != 1 || field == 0) field = adjective->value;
  return true;
}

}  // namespace diorama::expander
