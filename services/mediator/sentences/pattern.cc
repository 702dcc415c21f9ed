#include "services/mediator/sentences/pattern.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace diorama::sentences {
namespace {

struct Item {
  bool any = false;
  bool optional = false;
  bool captured = false;
  // A quotation is the one empty word.
  std::vector<std::vector<std::string>> choices;
  // Of each choice's first word.
  uint64_t bits = 0;
};

std::vector<Item> Compile(const char* pattern) {
  std::vector<Item> items;
  for (absl::string_view text : absl::StrSplit(pattern, ' ')) {
    Item& item = items.emplace_back();
    item.optional = absl::ConsumeSuffix(&text, "?");
    item.any = text == "*";
    item.captured = absl::ConsumePrefix(&text, "=") || item.any || text == "$";
    if (item.any) continue;
    for (const absl::string_view choice : absl::StrSplit(text, '|')) {
      item.choices.emplace_back(absl::StrSplit(choice == "$" ? "" : choice, '_'));
      item.bits |= BitOf(item.choices.back()[0]);
    }
  }
  return items;
}

bool Fits(absl::Span<const Item> items, Words words, Parts& parts, size_t part) {
  if (items.empty()) return words.empty();
  const Item& item = items[0];
  const auto take = [&](size_t count) {
    if (item.captured) parts.captured[part] = words.first(count);
    return Fits(items.subspan(1), words.subspan(count), parts, part + (item.captured ? 1 : 0));
  };
  if (item.any) {
    const size_t least = item.optional ? 0 : 1;
    if (items.size() == 1) return words.size() >= least && take(words.size());
    for (size_t count = least; count <= words.size(); ++count) {
      if (take(count)) return true;
    }
    return false;
  }
  if (!words.empty() && (words[0].bit & item.bits) != 0) {
    for (const std::vector<std::string>& choice : item.choices) {
      if (choice.size() <= words.size() &&
          std::ranges::equal(choice, words.first(choice.size()), {}, {}, &Token::word) &&
          take(choice.size())) {
        return true;
      }
    }
  }
  return item.optional && take(0);
}

}  // namespace

Parts Match(Words words, const char* pattern) {
  thread_local absl::flat_hash_map<const void*, std::vector<Item>> compiled;
  std::vector<Item>& items = compiled[pattern];
  if (items.empty()) items = Compile(pattern);
  uint64_t bits = 0;
  for (const Token& token : words) bits |= token.bit;
  Parts parts;
  const auto is_missing = [bits](const Item& item) {
    return !item.any && !item.optional && (item.bits & bits) == 0;
  };
  parts.matched = std::ranges::none_of(items, is_missing) && Fits(items, words, parts, 0);
  return parts;
}

bool IsOneOf(const std::string& word, std::string_view choices) {
  if (word.empty()) return false;
  for (size_t at = choices.find(word); at != choices.npos; at = choices.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || choices[at - 1] == '|') && (end == choices.size() || choices[end] == '|'))
      return true;
  }
  return false;
}

std::vector<Words> SplitList(Words words, bool or_too) {
  std::vector<Words> items;
  size_t start = 0;
  for (size_t i = 0; i <= words.size(); ++i) {
    if (i < words.size() && !IsOneOf(words[i].word, or_too ? ",|and|or" : ",|and")) continue;
    if (i > start) items.push_back(words.subspan(start, i - start));
    start = i + 1;
  }
  return items;
}

}  // namespace diorama::sentences
