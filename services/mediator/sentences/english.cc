#include "services/mediator/sentences/english.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "services/mediator/sentences/pattern.h"

namespace diorama::sentences {
namespace {

// Each beside its opposite.
constexpr std::array kDirections = {"north",     "south",     "east",      "west",
                                    "northeast", "southwest", "northwest", "southeast",
                                    "up",        "down",      "in",        "out"};

constexpr char kIrregularParticiples[] =
    "take taken|give given|go gone|eat eaten|tell told|show shown|wear worn|ring rung|light lit|"
    "dig dug|break broken|steal stolen|speak spoken|leave left|find found|drink drunk|throw thrown|"
    "hide hidden|write written|buy bought|sell sold|pay paid|make made|blow blown|wake woken|"
    "sing sung|feed fed|catch caught|shoot shot|burn burnt|draw drawn|bring brought|wind wound";

bool IsVowel(char c) { return std::string_view("aeiou").find(c) != std::string_view::npos; }

bool TakesEs(const std::string& verb) {
  return std::ranges::any_of(std::array{"ss", "sh", "ch", "x", "zz", "o"},
                             [&](const char* end) { return verb.ends_with(end); });
}

}  // namespace

std::string ThirdPerson(const std::string& phrase) {
  const size_t gap = std::min(phrase.find(' '), phrase.size());
  std::string verb = phrase.substr(0, gap);
  if (verb == "be" || verb == "have") return (verb == "be" ? "is" : "has") + phrase.substr(gap);
  if (verb.size() > 1 && verb.back() == 'y' && !IsVowel(verb[verb.size() - 2])) {
    verb.replace(verb.size() - 1, 1, "ie");
  } else if (TakesEs(verb)) {
    verb += 'e';
  }
  return verb + "s" + phrase.substr(gap);
}

std::string WithoutS(const std::string& verb) {
  if (verb.size() < 3 || verb.back() != 's' || verb.ends_with("ss")) return verb;
  if (verb.size() > 4 && verb.ends_with("ies") && verb != "unties")
    return verb.substr(0, verb.size() - 3) + "y";
  const std::string shorter = verb.substr(0, verb.size() - 2);
  return verb.ends_with("es") && TakesEs(shorter) ? shorter : verb.substr(0, verb.size() - 1);
}

std::string WithoutIng(const std::string& verb) {
  if (verb.size() < 5 || !verb.ends_with("ing")) return verb;
  std::string stem = verb.substr(0, verb.size() - 3);
  if (IsOneOf(stem, "ty|unty|dy|ly")) return stem.substr(0, stem.size() - 1) + "ie";
  if (std::ranges::none_of(stem, [](char c) { return IsVowel(c) || c == 'y'; })) return verb;
  const size_t size = stem.size();
  const char last = stem.back();
  const char before = stem[size - 2];
  if (last == before && !IsOneOf({last}, "l|s|f|z|e|o") && size > 3)
    return stem.substr(0, size - 1);
  const bool is_open = IsVowel(before) && !IsVowel(last) && !IsOneOf({last}, "w|x|y") &&
                       (size == 2 || !IsVowel(stem[size - 3]));
  const bool is_unstressed = std::ranges::count_if(stem, IsVowel) > 1 &&
                             (before == 'e' || IsOneOf(stem.substr(size - 2), "on|it"));
  const bool is_silent_e = IsOneOf({last}, "v|c|u") || (IsOneOf({last}, "s|z") && before != last) ||
                           (last == 'l' && !IsVowel(before) && !IsOneOf({before}, "l|r|w")) ||
                           stem.ends_with("dg") || stem.ends_with("rg");
  return (is_open && !is_unstressed) || is_silent_e ? stem + "e" : stem;
}

bool IsFormOf(const std::string& word, const std::string& verb) {
  if (word.empty() || verb.empty() || word[0] != verb[0]) return false;
  if (word == verb || word == ThirdPerson(verb)) return true;
  const std::string cut = verb.substr(0, verb.size() - 1);
  for (const char* end : {"ing", "ed"}) {
    if (!word.ends_with(end)) continue;
    const std::string stem = word.substr(0, word.size() - std::string_view(end).size());
    if (stem == verb || stem == verb + verb.back() || (verb.back() == 'e' && stem == cut) ||
        (verb.back() == 'y' && stem == cut + "i") || WithoutIng(word) == verb) {
      return true;
    }
  }
  return IsOneOf(verb + " " + word, kIrregularParticiples);
}

Words WithoutArticle(Words words) {
  const bool has_one = words.size() > 1 && IsOneOf(words[0].word, "the|a|an|some|your|his|her");
  return has_one ? words.subspan(1) : words;
}

std::string DirectionOf(Words words) {
  if (words.empty() || words.size() > 2) return "";
  const std::string word = absl::StrReplaceAll(KeyOf(words), {{" ", ""}, {"-", ""}});
  if (IsOneOf(word, "upstairs|downstairs|inside|outside")) return word.substr(0, word.find('s'));
  return std::ranges::count(kDirections, word) > 0 ? word : "";
}

std::optional<Bearing> ReadBearing(Words words) {
  if (const Parts parts = Match(words, "directly|just? =above|over|below|beneath|under *"))
    return Bearing{IsOneOf(parts[0][0].word, "above|over") ? "up" : "down", parts[1]};
  if (const Parts parts = Match(words, "to_the|just|due|mapped? * =of|from *")) {
    const std::string direction = DirectionOf(parts[0]);
    const bool is_within = direction == "in" && parts[1][0].word == "of";
    if (!direction.empty() && !is_within) return Bearing{direction, parts[2]};
  }
  if (const Parts parts = Match(words, "outside *")) return Bearing{"out", parts[0]};
  return std::nullopt;
}

std::string Opposite(const std::string& direction) {
  const auto* const found = std::ranges::find(kDirections, direction);
  return found == kDirections.end() ? "" : kDirections[(found - kDirections.begin()) ^ 1];
}

}  // namespace diorama::sentences
