#include "services/expander/import/assertion.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "common/status.h"
#include "common/words.h"

namespace diorama::expander {
namespace {

// Longer ones are sentences, not names.
constexpr size_t kMaxTermBytes = 100;
constexpr double kMaxWeight = 1e6;

struct KeptRelation {
  absl::string_view name;
  Link link;
  bool reversed = false;
};

constexpr std::array<KeptRelation, 6> kKeptRelations = {{
    {"atlocation", Link::kAtLocation},
    {"usedfor", Link::kUsedFor},
    {"isa", Link::kIsA},
    {"synonym", Link::kSynonym},
    {"partof", Link::kPartOf},
    {"hasa", Link::kPartOf, true},
}};

const KeptRelation* FindRelation(absl::string_view text) {
  std::string letters;
  for (const char c : absl::StripPrefix(text, "/r/")) {
    if (absl::ascii_isalnum(c)) letters += absl::ascii_tolower(c);
  }
  const auto* found =
      std::ranges::find(kKeptRelations, absl::string_view(letters), &KeptRelation::name);
  return found == kKeptRelations.end() ? nullptr : found;
}

// Empty for another language's term, or a URL.
absl::string_view EnglishTerm(absl::string_view text) {
  if (absl::ConsumePrefix(&text, "/c/en/")) return text.substr(0, text.find('/'));
  return absl::StartsWith(text, "/") || absl::StrContains(text, "://") ? "" : text;
}

std::string TermName(absl::string_view text) {
  std::string name = NormalizeName(EnglishTerm(text));
  return IsUtf8(name) ? name : DecodeText(name);
}

bool IsWanted(const Assertion& assertion) {
  const auto usable = [](absl::string_view text) {
    const size_t size = EnglishTerm(text).size();
    return size > 0 && size <= kMaxTermBytes;
  };
  return usable(assertion.start) && usable(assertion.end) && IsKeptRelation(assertion.relation);
}

}  // namespace

bool IsKeptRelation(absl::string_view text) { return FindRelation(text) != nullptr; }

absl::Status AssertionSink::Add(const Assertion& assertion) {
  ++read;
  if (!(std::abs(assertion.weight) <= kMaxWeight)) {
    return Invalid("the weight is out of range; give one of at most ", kMaxWeight);
  }
  // A negative weight says that the edge is false.
  if (!IsWanted(assertion) || assertion.weight <= 0) return absl::OkStatus();
  const KeptRelation& relation = *FindRelation(assertion.relation);
  const std::string start = TermName(relation.reversed ? assertion.end : assertion.start);
  const std::string end = TermName(relation.reversed ? assertion.start : assertion.end);
  if (start.empty() || end.empty() || start == end) return absl::OkStatus();
  ++kept;
  return builder.Add({relation.link, start, end, static_cast<float>(assertion.weight)});
}

absl::Status ReadDumpLine(absl::string_view line, AssertionSink& sink) {
  std::array<absl::string_view, 4> fields;
  for (absl::string_view& field : fields) {
    field = line.substr(0, line.find('\t'));
    line.remove_prefix(std::min(field.size() + 1, line.size()));
  }
  if (!absl::EndsWith(absl::StripTrailingAsciiWhitespace(line), "}")) {
    return Invalid(
        "an assertion needs five fields between tabs, the last of them JSON; if the file is cut "
        "off, download it again");
  }
  Assertion assertion = {fields[1], fields[2], fields[3]};
  // Most lines are of no use, and their weight need not be found.
  if (!IsWanted(assertion)) return sink.Add({});
  // Quotes inside JSON's strings are escaped, so this can only be the key.
  constexpr absl::string_view kWeight = "\"weight\":";
  if (const size_t key = line.rfind(kWeight); key != absl::string_view::npos) {
    line.remove_prefix(key + kWeight.size());
    if (!absl::SimpleAtod(line.substr(0, line.find_first_of(",}")), &assertion.weight)) {
      return Invalid("\"weight\" is no number; give one, like 1.0");
    }
  }
  return sink.Add(assertion);
}

}  // namespace diorama::expander
