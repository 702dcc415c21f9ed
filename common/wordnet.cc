#include "common/wordnet.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "common/words.h"

namespace diorama {
namespace {

constexpr std::array<std::pair<absl::string_view, absl::string_view>, 5> kVerbEndings = {
    {{"ed", ""}, {"ed", "e"}, {"ied", "y"}, {"ing", ""}, {"ing", "e"}}};

// Walks along a line's fields. Past the end, they are empty or 0.
class Fields {
 public:
  explicit Fields(absl::string_view line) : rest_(line) {}

  absl::string_view Next() {
    const absl::string_view field = rest_.substr(0, rest_.find(' '));
    rest_.remove_prefix(std::min(field.size() + 1, rest_.size()));
    return field;
  }

  uint32_t Number(int base = 10) {
    const absl::string_view field = Next();
    uint32_t number = 0;
    std::from_chars(field.begin(), field.end(), number, base);
    return number;
  }

  void Skip(uint32_t count) {
    while (count-- > 0 && !done()) Next();
  }

  bool done() const { return rest_.empty(); }

 private:
  absl::string_view rest_;
};

// The rest of the line of the sorted `file` whose first field is `name`. Empty if there is none.
absl::string_view FindLine(absl::string_view file, absl::string_view name) {
  std::string key(name);
  std::replace(key.begin(), key.end(), ' ', '_');
  while (!file.empty() && !key.empty()) {
    size_t start = file.size() / 2;
    while (start > 0 && file[start - 1] != '\n') --start;
    const absl::string_view line = file.substr(start, file.find('\n', start) - start);
    const int order = line.substr(0, line.find(' ')).compare(key);
    if (order == 0) return line.substr(std::min(key.size() + 1, line.size()));
    file = order > 0 ? file.substr(0, start)
                     : file.substr(std::min(start + line.size() + 1, file.size()));
  }
  return {};
}

}  // namespace

std::vector<Sense> WordNet::Senses(absl::string_view name) const {
  Fields fields(FindLine(files_.index, name));
  fields.Skip(1);
  const uint32_t count = fields.Number();
  fields.Skip(fields.Number() + 2);
  std::vector<Sense> senses;
  while (senses.size() < count && !fields.done()) senses.push_back(fields.Number());
  return senses;
}

Sense WordNet::NthSense(absl::string_view name, size_t number) const {
  const std::vector<Sense> senses = Senses(name);
  return number <= senses.size() ? senses[number - 1] : kNoSense;
}

std::vector<std::string> WordNet::Singulars(const std::string& name) const {
  std::vector<std::string> singulars;
  const size_t last_word = name.rfind(' ') + 1;
  for (Fields fields(FindLine(files_.exceptions, name.substr(last_word))); !fields.done();) {
    singulars.push_back(name.substr(0, last_word) + NormalizeName(fields.Next()));
  }
  for (const std::string& singular : PossibleSingulars(name)) AddName(singulars, singular);
  return singulars;
}

std::vector<std::string> WordNet::Infinitives(const std::string& word) const {
  std::vector<std::string> verbs = Singulars(word);
  verbs.insert(verbs.begin(), word);
  for (const auto& [ending, stem_ending] : kVerbEndings) {
    if (word.size() > ending.size() + 1 && word.ends_with(std::string(ending))) {
      verbs.push_back(word.substr(0, word.size() - ending.size()) + std::string(stem_ending));
    }
  }
  return verbs;
}

int WordNet::Familiarity(absl::string_view name) const {
  Fields fields(FindLine(files_.index, name));
  fields.Skip(2);
  fields.Skip(fields.Number() + 1);
  return static_cast<int>(fields.Number());
}

absl::string_view WordNet::Record(Sense sense) const {
  if (sense == kNoSense || sense >= files_.data.size()) return {};
  return files_.data.substr(sense, files_.data.find('\n', sense) - sense);
}

uint32_t WordNet::TopicOf(Sense sense) const {
  Fields fields(Record(sense));
  fields.Skip(1);
  return fields.Number();
}

std::vector<std::string> WordNet::Names(Sense sense) const {
  Fields fields(Record(sense));
  fields.Skip(3);
  std::vector<std::string> names;
  for (uint32_t count = fields.Number(16); count > 0 && !fields.done(); --count) {
    names.push_back(NormalizeName(fields.Next()));
    fields.Skip(1);
  }
  if (names.empty()) names.emplace_back();
  return names;
}

absl::string_view WordNet::Gloss(Sense sense) const {
  absl::string_view gloss = Record(sense);
  gloss.remove_prefix(gloss.find('|') + 1);
  return absl::StripAsciiWhitespace(gloss.substr(0, gloss.find("; \"")));
}

std::vector<Sense> WordNet::Pointers(Sense sense, absl::string_view symbol) const {
  Fields fields(Record(sense));
  fields.Skip(3);
  fields.Skip(2 * fields.Number(16));
  std::vector<Sense> targets;
  for (uint32_t count = fields.Number(); count > 0 && !fields.done(); --count) {
    const bool wanted = fields.Next() == symbol;
    // Those to broader senses stand together, and a broad sense has hundreds of others after them.
    if (!wanted && !targets.empty() && symbol == "@") break;
    const Sense target = fields.Number();
    if (wanted) targets.push_back(target);
    fields.Skip(2);
  }
  return targets;
}

std::vector<Sense> WordNet::Ancestors(Sense sense) const {
  std::vector<Sense> ancestors = Pointers(sense, "@");
  for (size_t i = 0; i < ancestors.size(); ++i) {
    for (const Sense broader : Pointers(ancestors[i], "@")) {
      if (!absl::c_linear_search(ancestors, broader)) ancestors.push_back(broader);
    }
  }
  return ancestors;
}

}  // namespace diorama
