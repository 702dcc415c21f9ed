#include "common/mesh/json_text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <type_traits>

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

void JsonText::Write(std::string_view text) {
  text_ += '"';
  const auto is_plain = [](unsigned char c) { return c >= ' ' && c != '"' && c != '\\'; };
  while (true) {
    const size_t plain = std::ranges::find_if_not(text, is_plain) - text.begin();
    text_.append(text.substr(0, plain));
    if (plain == text.size()) break;
    const char c = text[plain];
    if (c >= ' ') {
      text_.append({'\\', c});
    } else {
      text_.append(c < 16 ? "\\u000" : "\\u001").push_back("0123456789abcdef"[c % 16]);
    }
    text.remove_prefix(plain + 1);
  }
  text_ += '"';
}

void JsonText::Write(int value) { AppendNumber(value, text_); }
void JsonText::Write(size_t value) { AppendNumber(value, text_); }
void JsonText::Write(float value) { AppendNumber(value, text_); }
void JsonText::Write(double value) { AppendNumber(value, text_); }

}  // namespace diorama
