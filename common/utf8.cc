#include "common/utf8.h"

#include <iconv.h>
#include <uchardet/uchardet.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <cstdlib>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "common/status.h"
#include "common/words.h"

namespace diorama {
namespace {

constexpr size_t kMaxQuotedBytes = 60;
// The first byte of U+0300. Nothing before that character joins with another.
constexpr unsigned char kFirstCombiningByte = 0xCC;
// No encoding's byte takes more in UTF-8.
constexpr size_t kMostGrowth = 4;
constexpr size_t kMostSampleBytes = 65536;

constexpr char kWestern[] = "WINDOWS-1252";
// uchardet takes a few Western words for any of these, which people hardly save today.
constexpr std::array kLatin = {"WINDOWS-1252", "WINDOWS-1257",     "WINDOWS-1258", "ISO-8859-1",
                               "ISO-8859-2",   "ISO-8859-3",       "ISO-8859-4",   "ISO-8859-10",
                               "ISO-8859-13",  "ISO-8859-15",      "ISO-8859-16",  "IBM852",
                               "VISCII",       "MAC-CENTRALEUROPE"};
// The same holds for Central European and Turkish, with fewer different letters than this.
constexpr size_t kLettersForLatin = 4;
// With fewer different bytes, it mistakes one script for another about one time in ten.
constexpr size_t kLettersForCertainty = 12;

// Appends as much as is valid, and says whether that was all.
bool Convert(std::string_view bytes, const std::string& encoding, std::string& text) {
  // Windows' own Shift-JIS has more signs, and keeps the backslash.
  iconv_t converter = iconv_open("UTF-8", encoding == "SHIFT_JIS" ? "CP932" : encoding.c_str());
  if (reinterpret_cast<intptr_t>(converter) == -1) return false;
  char* in = const_cast<char*>(bytes.data());
  size_t unread = bytes.size();
  size_t room = kMostGrowth * unread;
  text.resize(text.size() + room);
  char* out = text.data() + text.size() - room;
  iconv(converter, &in, &unread, &out, &room);
  iconv(converter, nullptr, nullptr, &out, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  return unread == 0;
}

// Empty if uchardet has no idea.
std::string Detect(std::string_view bytes) {
  uchardet_t detector = uchardet_new();
  bytes = bytes.substr(0, kMostSampleBytes);
  uchardet_handle_data(detector, bytes.data(), bytes.size());
  uchardet_data_end(detector);
  std::string name = uchardet_get_charset(detector);
  uchardet_delete(detector);
  return name;
}

bool IsWestern(const std::string& detected, std::string_view sample, size_t letters) {
  if (detected != "WINDOWS-1250" && detected != "ISO-8859-9") return HasName(kLatin, detected);
  std::string western;
  std::string other;
  return letters < kLettersForLatin || (Convert(sample, kWestern, western) &&
                                        Convert(sample, detected, other) && western == other);
}

}  // namespace

size_t Utf8CharacterSize(std::string_view text) {
  utf8proc_int32_t code = 0;
  return std::max<utf8proc_ssize_t>(
      0, utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data()), std::ssize(text), &code));
}

bool IsUtf8(std::string_view text) {
  while (!text.empty()) {
    const size_t size = absl::ascii_isascii(text[0]) ? 1 : Utf8CharacterSize(text);
    if (size == 0) return false;
    text.remove_prefix(size);
  }
  return true;
}

absl::StatusOr<std::string> DecodeFile(std::string_view bytes, std::string_view source) {
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  // uchardet knows UTF-16 only by its mark.
  std::string encoding = bytes.size() < 2 || (bytes[0] == 0) == (bytes[1] == 0) ? ""
                         : bytes[0] == 0                                        ? "UTF-16BE"
                                                                                : "UTF-16LE";
  if (encoding.empty() && IsUtf8(bytes)) return std::string(bytes);

  // Only the lines that are not UTF-8 tell anything, and a file may be two that were joined.
  const auto lines = absl::StrSplit(absl::string_view(bytes.data(), bytes.size()), '\n');
  const auto is_utf8 = [](absl::string_view line) { return IsUtf8({line.data(), line.size()}); };
  std::string sample;
  std::bitset<256> letters;
  for (auto line = lines.begin(); line != lines.end() && sample.size() < kMostSampleBytes; ++line) {
    if (!is_utf8(*line)) absl::StrAppend(&sample, *line, "\n");
  }
  for (const uint8_t byte : sample) letters[byte] = !absl::ascii_isascii(byte);
  if (encoding.empty()) encoding = Detect(sample);

  std::string text;
  if (IsWestern(encoding, sample, letters.count())) {
    const auto convert = [&](absl::string_view line) {
      if (!is_utf8(line)) return Convert(absl::StrCat(line, "\n"), kWestern, text);
      absl::StrAppend(&text, line, "\n");
      return true;
    };
    if (std::all_of(lines.begin(), lines.end(), convert)) return text.erase(text.size() - 1);
  } else {
    const bool is_sure = encoding.starts_with("UTF") ||
                         (!encoding.empty() && letters.count() >= kLettersForCertainty);
    if (Convert(bytes, is_sure ? encoding : "UTF-8", text)) return text;
  }
  return Invalid(std::string(source), ":", std::ranges::count(text, '\n') + 1,
                 ": is not UTF-8, and its encoding cannot be told for sure",
                 encoding.empty() || encoding == "UTF-8" ? "" : " (" + encoding + "?)",
                 "; save the file as UTF-8");
}

std::string DecodeText(std::string_view bytes) {
  absl::StatusOr<std::string> text = DecodeFile(bytes, "");
  if (!text.ok()) Convert(bytes, "ISO-8859-1", text.emplace());
  return *std::move(text);
}

void ComposeAccents(std::string& text) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < kFirstCombiningByte; }))
    return;
  utf8proc_uint8_t* composed = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                             std::ssize(text), &composed, UTF8PROC_COMPOSE);
  if (size >= 0) text.assign(reinterpret_cast<const char*>(composed), size);
  std::free(composed);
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

void AppendJsonString(std::string_view text, std::string& json) {
  json += '"';
  const auto is_plain = [](unsigned char c) {
    return c >= ' ' && c < 128 && c != '"' && c != '\\';
  };
  while (true) {
    const size_t plain = std::ranges::find_if_not(text, is_plain) - text.begin();
    json.append(text.substr(0, plain));
    text.remove_prefix(plain);
    if (text.empty()) break;
    const char c = text[0];
    const size_t size = Utf8CharacterSize(text);
    if (size == 0) {
      json += "\uFFFD";
    } else if (c == '"' || c == '\\') {
      json += {'\\', c};
    } else if (size == 1 && c < ' ') {
      absl::StrAppendFormat(&json, "\\u%04x", c);
    } else {
      json += text.substr(0, size);
    }
    text.remove_prefix(std::max<size_t>(size, 1));
  }
  json += '"';
}

}  // namespace diorama
