#include "services/assets/library/properties.h"

#include <algorithm>
#include <charconv>

namespace diorama::assets {
namespace {

constexpr std::string_view kBlanks = " \t\f";

void Skip(std::string_view characters, std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
}

char Take(std::string_view& text) {
  const char first = text.front();
  text.remove_prefix(1);
  return first;
}

void AppendUtf8(unsigned code, std::string& text) {
  if (code >= 0xd800 && code < 0xe000) code = 0xfffd;  // Half of a pair.
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  if (code < 0x800) {
    text += static_cast<char>(0xc0 | code >> 6);
  } else {
    text += static_cast<char>(0xe0 | code >> 12);
    text += static_cast<char>(0x80 | (code >> 6 & 0x3f));
  }
  text += static_cast<char>(0x80 | (code & 0x3f));
}

// What follows a backslash.
void ReadEscape(std::string_view& text, std::string& word) {
  const char letter = Take(text);
  unsigned code = static_cast<unsigned char>(letter);
  if (letter == '\r' || letter == '\n') {
    if (letter == '\r' && text.starts_with('\n')) Take(text);
    Skip(kBlanks, text);
    return;
  }
  if (letter == 'u') {
    const std::string_view digits = text.substr(0, 4);
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), code, 16).ptr;
    text.remove_prefix(end - digits.data());
  } else if (const size_t at = std::string_view("tnrf").find(letter); at != text.npos) {
    code = static_cast<unsigned char>("\t\n\r\f"[at]);
  }
  AppendUtf8(code, word);
}

std::string ReadWord(bool is_key, std::string_view& text) {
  std::string word;
  while (!text.empty()) {
    const char next = text.front();
    if (next == '\n' || next == '\r') break;
    if (is_key && (next == '=' || next == ':' || next == ' ' || next == '\t')) break;
    Take(text);
    if (next != '\\') {
      AppendUtf8(static_cast<unsigned char>(next), word);
    } else if (!text.empty()) {
      ReadEscape(text, word);
    }
  }
  return word;
}

}  // namespace

Properties ParseProperties(std::string_view text) {
  Properties properties;
  properties.reserve(std::ranges::count(text, '\n'));
  for (Skip(" \t\f\r\n", text); !text.empty(); Skip(" \t\f\r\n", text)) {
    if (text.front() == '#' || text.front() == '!') {
      text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
      continue;
    }
    std::string key = ReadWord(true, text);
    Skip(kBlanks, text);
    if (text.starts_with('=') || text.starts_with(':')) Take(text);
    Skip(kBlanks, text);
    properties[std::move(key)] = ReadWord(false, text);
  }
  return properties;
}

}  // namespace diorama::assets
