#include "services/expander/prompt/english.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "common/status.h"
#include "common/words.h"
#include "platform/knowledge/wordnet_files.h"

namespace diorama::expander {
namespace {

// In the order of List.
constexpr auto kListNames = std::to_array<absl::string_view>({
    // clang-format off
    "filler", "article", "definite", "possessive", "number", "amount", "offset", "each", "all",
    "other", "another", "ordinal", "only", "pronoun", "relative", "and", "clause", "with", "without",
    "no", "not", "of", "for", "preposition", "adverbial", "auxiliary",
    "verb", "past", "collective", "paired", "twos", "part", "inner", "component", "built-in", "shell", "side",
    "room", "zone", "building", "storey", "level", "idea", "uncounted", "mood", "compound", "like", "otherwise",
    "toy", "empty-head", "container", "role", "colour", "shade", "material", "shape", "pattern",
    "size", "broken", "mount", "scale", "clutter", "direction", "floor", "walls", "fittings", "built",
    "unit", "counted", "dimension",
    // clang-format on
});
static_assert(kListNames.size() == static_cast<size_t>(List::kDimension) + 1);

}  // namespace

const std::string* Listing::In(List list) const {
  const auto found = std::ranges::find(values_, list, &std::pair<List, std::string>::first);
  return found == values_.end() ? nullptr : &found->second;
}

std::optional<double> Listing::Number(List list) const {
  double number = 0;
  if (!Is(list) || !absl::SimpleAtod(*In(list), &number)) return std::nullopt;
  return number;
}

bool Listing::IsClosed() const {
  return std::ranges::any_of(values_, [](const auto& value) { return value.first < List::kVerb; });
}

absl::StatusOr<std::shared_ptr<const English>> English::Open(const std::filesystem::path& wordnet) {
  auto english = std::make_shared<English>();
  RETURN_IF_ERROR(english->Read(kWordLists));
  std::vector<MappedFile>& files = english->files_;
  ASSIGN_OR_RETURN(files,
                   OpenWordNetFiles(wordnet, {"index.verb", "verb.exc", "index.adj", "index.adv"}));
  english->verbs_ = WordNet({.index = files[0].bytes(), .exceptions = files[1].bytes()});
  english->adjectives_ = WordNet({.index = files[2].bytes()});
  english->adverbs_ = WordNet({.index = files[3].bytes()});
  return std::shared_ptr<const English>(std::move(english));
}

absl::Status English::Read(absl::string_view text) {
  for (absl::string_view line : absl::StrSplit(text, '\n')) {
    line = absl::StripAsciiWhitespace(line);
    if (line.empty() || line.front() == '#') continue;
    const std::pair<absl::string_view, absl::string_view> halves =
        absl::StrSplit(line, absl::MaxSplits(':', 1));
    const std::pair<absl::string_view, std::string> label =
        absl::StrSplit(halves.first, absl::MaxSplits(' ', 1));
    const auto name = std::ranges::find(kListNames, label.first);
    if (name == kListNames.end() || halves.second.empty()) {
      return absl::InternalError("no word list is called " + Quoted(std::string(line)));
    }
    for (const absl::string_view phrase : absl::StrSplit(halves.second, ',')) {
      Add(static_cast<List>(name - kListNames.begin()), label.second,
          std::string(absl::StripAsciiWhitespace(phrase)));
    }
  }
  return absl::OkStatus();
}

void English::Add(List list, const std::string& value, const std::string& phrase) {
  std::string key = phrase;
  std::ranges::replace(key, '-', ' ');
  listings_[key].Add(list, value);
  if (list == List::kRole) roles_[value].push_back(key);
  for (size_t end = key.find(' '); end != std::string::npos; end = key.find(' ', end + 1)) {
    starts_.insert(key.substr(0, end));
  }
}

const Listing& English::Find(absl::string_view phrase) const {
  static const Listing* const none = new Listing;
  const auto found = phrase.find('-', 1) == absl::string_view::npos
                         ? listings_.find(phrase)
                         : listings_.find(absl::StrReplaceAll(phrase, {{"-", " "}}));
  return found == listings_.end() ? *none : found->second;
}

const std::vector<std::string>& English::SameRole(const std::string& word) const {
  static const auto* const none = new std::vector<std::string>;
  const auto found = roles_.find(Find(word).Value(List::kRole));
  return found == roles_.end() ? *none : found->second;
}

std::vector<std::string> English::VerbsOf(const std::string& word) const {
  std::vector<std::string> verbs = verbs_.Infinitives(word);
  std::erase_if(verbs, [&](const std::string& verb) {
    return !Find(verb).Is(List::kVerb) && verbs_.Senses(verb).empty();
  });
  return verbs;
}

}  // namespace diorama::expander
