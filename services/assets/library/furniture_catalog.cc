#include "services/assets/library/furniture_catalog.h"

#include <utf8proc.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/status.h"
#include "platform/blobs/content_hash.h"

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

void AppendUtf8(int code, std::string& text) {
  if (code < 0x80) return text.push_back(static_cast<char>(code));
  uint8_t bytes[4];
  text.append(bytes,
              bytes + utf8proc_encode_char(utf8proc_codepoint_valid(code) ? code : 0xfffd, bytes));
}

// What follows a backslash.
void ReadEscape(std::string_view& text, std::string& word) {
  const char letter = Take(text);
  uint16_t code = static_cast<unsigned char>(letter);
  if (letter == '\r' || letter == '\n') {
    if (letter == '\r' && text.starts_with('\n')) Take(text);
    return Skip(kBlanks, text);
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
  const auto is_plain = [&](unsigned char c) {
    return c >= ' ' && c < 0x80 && c != '\\' && !(is_key && (c == '=' || c == ':' || c == ' '));
  };
  while (true) {
    const size_t plain = std::ranges::find_if_not(text, is_plain) - text.begin();
    word.append(text.substr(0, plain));
    text.remove_prefix(plain);
    if (text.empty()) break;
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

constexpr char kCatalogFile[] = "PluginFurnitureCatalog.properties";
constexpr float kMetresPerCentimetre = 0.01F;

// A catalog states its licence in words. One that we do not know keeps them.
std::string SpdxIdentifier(const std::string& licence) {
  if (absl::StartsWith(licence, "Public domain")) return kPublicDomain;
  if (!absl::StartsWith(licence, "Creative Commons Attribution 3.0")) return licence;
  return absl::StrContains(licence, "United States") ? "CC-BY-3.0-US" : "CC-BY-3.0";
}

bool ParseFinite(absl::string_view text, float& number) {
  return absl::SimpleAtof(text, &number) && std::isfinite(number);
}

// Nine numbers, row by row.
bool ParseRotation(const std::string& text, glm::mat3& rotation) {
  const std::vector<absl::string_view> numbers = absl::StrSplit(text, ' ', absl::SkipEmpty());
  if (numbers.size() != 9) return numbers.empty();
  for (int i = 0; i < 9; ++i) {
    if (!ParseFinite(numbers[i], rotation[i % 3][i / 3])) return false;
  }
  return true;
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

absl::StatusOr<FurnitureCatalog> ReadFurnitureCatalog(const FileSource& archive) {
  ASSIGN_OR_RETURN(const std::string text, archive.read(kCatalogFile));
  Properties properties = ParseProperties(text);
  FurnitureCatalog catalog{.hash = ContentHash(text)};
  const std::string licence = SpdxIdentifier(properties["license"]);
  const std::string library = properties["name"];
  for (int number = 1; properties.contains(absl::StrCat("name#", number)); ++number) {
    const auto value = [&](absl::string_view key) {
      const auto found = properties.find(absl::StrCat(key, "#", number));
      return found == properties.end() ? std::string() : found->second;
    };
    if (value("doorOrWindow") == "true") continue;
    const std::string id = value("id");
    CatalogEntry entry{.key = id.empty() ? absl::StrCat(number)
                                         : absl::AsciiStrToLower(id.substr(id.find('#') + 1)),
                       .credit = MakeCredit(value("name"), value("creator"), licence, library),
                       .file = std::string(absl::StripPrefix(value("model"), "/"))};
    const bool has_size = ParseFinite(value("width"), entry.size.x) &&
                          ParseFinite(value("height"), entry.size.y) &&
                          ParseFinite(value("depth"), entry.size.z) && entry.size.x > 0 &&
                          entry.size.y > 0 && entry.size.z > 0;
    if (!has_size || entry.file.empty() || !ParseRotation(value("modelRotation"), entry.rotation)) {
      return Invalid(
          kCatalogFile, ": entry ", number,
          " needs a model, a positive width, height and depth, and nine numbers in any rotation");
    }
    entry.size *= kMetresPerCentimetre;
    catalog.entries.push_back(std::move(entry));
  }
  return catalog;
}

}  // namespace diorama::assets
