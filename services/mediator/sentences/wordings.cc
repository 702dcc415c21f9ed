#include "services/mediator/sentences/wordings.h"

#include <algorithm>
#include <bit>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/words.h"
#include "services/mediator/sentences/conditions.h"
#include "services/mediator/sentences/english.h"
#include "services/mediator/sentences/pattern.h"

namespace diorama::sentences {
namespace {

// Each doubles the number of texts.
constexpr size_t kMaxConditions = 6;

std::string Substitution(Words words, const Scope& scope, Story& story) {
  if (Match(words, "line|paragraph break")) return words[0].word == "line" ? "\n" : "\n\n";
  if (Match(words, "italic|bold|roman type")) return "";
  if (Match(words, "quotation mark")) return "\"";
  const Words name = WithoutArticle(words);
  std::optional<Referent> referent = FindReferent(name, scope, story);
  if (!referent || referent->quantity != Referent::Quantity::kOne) {
    story.faults.Fail(words, "this text has [" + TextOf(words) +
                                 "], which names nothing; brackets in a quotation hold a name, "
                                 "such as [the noun], or [if …], [otherwise] and [end if]");
    return "";
  }
  const bool is_indefinite = IsOneOf(words[0].word, "a|an") && name.size() < words.size();
  std::string text;
  if (IsVariable(referent->term)) {
    text = (is_indefinite ? "a " : name.size() < words.size() ? "the " : "") + referent->term;
  } else if (const Thing& thing = story.At(referent->term);
             thing.proper || name.size() == words.size()) {
    text = thing.text;
  } else {
    const bool is_some = thing.plural || thing.indefinite == "some";
    text = !is_indefinite ? story.The(thing.name)
           : is_some      ? "some " + thing.text
                          : WithArticle(thing.text);
  }
  return words[0].capitalised() ? Capitalised(text) : text;
}

}  // namespace

std::vector<Wording> ReadStretches(const Token& quotation, const Formula& when, const Scope& scope,
                                   Story& story) {
  const std::string& text = quotation.text;
  std::vector<Wording> stretches = {{when, ""}};
  Formula no_earlier = Always();  // That no earlier branch of this [if] was taken.
  for (size_t at = 0; at < text.size();) {
    const size_t open = text.find('[', at);
    const size_t close = text.find(']', open);
    stretches.back().text += text.substr(at, close == std::string::npos ? close : open - at);
    if (close == std::string::npos) break;
    at = close + 1;
    const Words words = story.Keep(WordsAt(text.substr(open + 1, close - open - 1), quotation));
    if (words.empty()) continue;
    if (const Parts parts = Match(words, "=otherwise|else? =if|unless *")) {
      if (parts[0].empty()) no_earlier = Always();
      Formula condition = ReadCondition(parts[2], scope, story).value_or(Always());
      if (parts[1][0].word == "unless") condition = Not(std::move(condition));
      stretches.push_back({All({when, no_earlier, condition}), ""});
      no_earlier = All({no_earlier, Not(std::move(condition))});
    } else if (Match(words, "otherwise|else")) {
      stretches.push_back({All({when, no_earlier}), ""});
    } else if (Match(words, "end if|unless?")) {
      stretches.push_back({when, ""});
    } else {
      stretches.back().text += Substitution(words, scope, story);
    }
    if (stretches.size() > 4 * kMaxConditions) break;
  }
  std::erase_if(stretches,
                [](const Wording& one) { return one.text.empty() || IsNever(one.when); });
  return stretches;
}

std::vector<Wording> WholeTexts(const std::vector<Wording>& stretches, Words at, Story& story) {
  if (stretches.size() < 2) return stretches;
  std::vector<Formula> conditions;
  Names keys;
  std::vector<unsigned> needs;  // For each stretch, the bit of its condition.
  for (const Wording& stretch : stretches) {
    const std::string key = pddl::ToText(stretch.when);
    if (!stretch.when.IsEmpty() && !HasName(keys, key)) {
      keys.push_back(key);
      conditions.push_back(stretch.when);
    }
    if (keys.size() > kMaxConditions) {
      story.faults.Fail(at, absl::StrCat("this text depends on over ", kMaxConditions,
                                         " conditions; split it among several rules"));
      return {};
    }
    needs.push_back(stretch.when.IsEmpty() ? 0
                                           : 1U << (std::ranges::find(keys, key) - keys.begin()));
  }
  std::vector<unsigned> sets(size_t{1} << keys.size());
  for (unsigned i = 0; i < sets.size(); ++i) sets[i] = i;
  std::ranges::stable_sort(sets, std::greater(), [](unsigned set) { return std::popcount(set); });
  std::vector<Wording> texts;
  for (const unsigned set : sets) {
    Wording whole;
    std::set<std::string> facts;
    bool is_possible = true;
    for (size_t i = 0; i < conditions.size(); ++i) {
      for (const Formula& part :
           (set >> i & 1) != 0 ? Conjuncts(conditions[i]) : std::vector<Formula>()) {
        is_possible &= !facts.contains(pddl::ToText(Not(part)));
        if (facts.insert(pddl::ToText(part)).second)
          whole.when = All({std::move(whole.when), part});
      }
    }
    for (size_t i = 0; i < stretches.size(); ++i) {
      if ((needs[i] & ~set) == 0) whole.text += stretches[i].text;
    }
    absl::StripAsciiWhitespace(&whole.text);
    if (is_possible && !whole.text.empty()) texts.push_back(std::move(whole));
  }
  return texts;
}

std::vector<Wording> ReadWordings(Words quotation, const Formula& when, const Scope& scope,
                                  Story& story) {
  if (quotation.empty()) return {};
  std::vector<Wording> texts =
      WholeTexts(ReadStretches(quotation[0], Always(), scope, story), quotation, story);
  for (Wording& text : texts) text.when = All({when, std::move(text.when)});
  return texts;
}

}  // namespace diorama::sentences
