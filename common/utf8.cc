#include "common/utf8.h"

#include <cstdint>

#include "absl/strings/str_format.h"

namespace diorama {
namespace {

constexpr size_t kMaxQuotedBytes = 60;
constexpr char32_t kReplacement = 0xFFFD;

// Bytes 0x80 to 0x9F, where Windows-1252 differs from Latin-1.
constexpr std::u32string_view kWindows1252 =
    U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";

void Append(char32_t code, std::string& text) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const int more = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>((0xFF80 >> more) | (code >> (6 * more)));
  for (int i = more - 1; i >= 0; --i) text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
}

std::string DecodeUtf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](size_t at) -> char32_t {
    if (at + 1 >= bytes.size()) return kReplacement;
    const auto first = static_cast<uint8_t>(bytes[at]);
    const auto second = static_cast<uint8_t>(bytes[at + 1]);
    return big_endian ? first << 8 | second : second << 8 | first;
  };
  std::string text;
  for (size_t at = 0; at < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if ((code & 0xFC00) == 0xD800 && (unit(at + 2) & 0xFC00) == 0xDC00) {
      at += 2;
      code = 0x10000 + ((code & 0x3FF) << 10) + (unit(at) & 0x3FF);
    }
    Append((code >> 11) == (0xD800 >> 11) ? kReplacement : code, text);
  }
  return text;
}

}  // namespace

size_t Utf8CharacterSize(std::string_view text) {
  if (text.empty()) return 0;
  const auto lead = static_cast<uint8_t>(text[0]);
  if (lead < 0x80) return 1;
  const size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < size) return 0;
  char32_t code = lead & (0x7F >> size);
  for (size_t i = 1; i < size; ++i) {
    if ((text[i] & 0xC0) != 0x80) return 0;
    code = code << 6 | (text[i] & 0x3F);
  }
  const bool overlong = (size == 3 && code < 0x800) || (size == 4 && code < 0x10000);
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  return overlong || surrogate || code > 0x10FFFF ? 0 : size;
}

bool IsUtf8(std::string_view text) {
  while (const size_t size = Utf8CharacterSize(text)) text.remove_prefix(size);
  return text.empty();
}

std::string DecodeText(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return DecodeUtf16(bytes.substr(2), false);
  if (bytes.starts_with("\xFE\xFF")) return DecodeUtf16(bytes.substr(2), true);
  if (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0)) {
    return DecodeUtf16(bytes, bytes[0] == 0);
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  if (IsUtf8(bytes)) return std::string(bytes);
  std::string text;
  while (!bytes.empty()) {
    const size_t size = Utf8CharacterSize(bytes);
    const auto byte = static_cast<uint8_t>(bytes[0]);
    if (size > 0) {
      text += bytes.substr(0, size);
    } else {
      Append(byte < 0xA0 ? kWindows1252[byte - 0x80] : byte, text);
    }
    bytes.remove_prefix(size > 0 ? size : 1);
  }
  return text;
}

std::string Quoted(std::string_view text) {
  std::string quoted = "\"";
  while (!text.empty() && quoted.size() <= kMaxQuotedBytes) {
    const size_t size = Utf8CharacterSize(text);
    const auto byte = static_cast<uint8_t>(text[0]);
    if (size == 0 || byte < ' ' || byte == 0x7F) {
      absl::StrAppendFormat(&quoted, "\\x%02x", byte);
    } else {
      quoted += text.substr(0, size);
    }
    text.remove_prefix(size > 0 ? size : 1);
  }
  return quoted + (text.empty() ? "\"" : "…\"");
}

}  // namespace diorama
