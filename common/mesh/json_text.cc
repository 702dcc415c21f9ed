#include "common/mesh/json_text.h"

#include <array>
#include <charconv>
#include <cmath>
#include <type_traits>

#include "common/utf8.h"

namespace diorama {
namespace {

template <typename Number>
void AppendNumber(Number value, std::string& text) {
  std::array<char, 32> digits;
  const std::string_view written(
      digits.data(),
      std::to_chars(digits.data(), digits.data() + digits.size(), std::isfinite(value) ? value : 0)
          .ptr);
  text += written;
  if (std::is_floating_point_v<Number> && written.find('.') == std::string_view::npos &&
      written.find('e') == std::string_view::npos) {
    text += ".0";
  }
}

}  // namespace

JsonText::Raw JsonText::Between(char open, char close) const {
  Raw json;
  json.text.reserve(text_.size() + 2);
  json.text.append(1, open).append(text_).push_back(close);
  return json;
}

void JsonText::Write(std::string_view text) { AppendJsonString(text, text_); }
void JsonText::Write(int value) { AppendNumber(value, text_); }
void JsonText::Write(size_t value) { AppendNumber(value, text_); }
void JsonText::Write(float value) { AppendNumber(value, text_); }
void JsonText::Write(double value) { AppendNumber(value, text_); }

}  // namespace diorama
