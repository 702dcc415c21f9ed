#include "common/facts/catalog.h"

#include <algorithm>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "common/facts/entries.h"
#include "common/words.h"

namespace diorama::facts {
namespace {

constexpr size_t kMaxDepth = 32;

// The entry that says what `item` is a kind of.
const Entry& Classifying(const Catalog::Item& item) {
  const auto last = std::find_if(item.entries.rbegin(), item.entries.rend(),
                                 [](const Entry& entry) { return !entry.parents.empty(); });
  return last == item.entries.rend() ? item.entries.front() : *last;
}

}  // namespace

Catalog::Catalog(std::vector<Entry> entries, std::vector<std::string>& faults) {
  items_.reserve(entries.size());
  by_key_.reserve(2 * entries.size());
  for (Entry& entry : entries) {
    if (HasEnough(faults)) break;
    const auto [found, is_new] = by_key_.try_emplace(NameKey(entry.name), items_.size());
    if (is_new) items_.emplace_back();
    Item& item = items_[found->second];
    if (!is_new && !entry.amends) {
      const Entry& first = item.entries.front();
      faults.push_back(absl::StrCat(entry.file, ":", entry.number, ": ", Quoted(entry.name),
                                    " is already defined at ", first.file, ":", first.number,
                                    "; merge the two"));
      continue;
    }
    for (const std::string& synonym : entry.synonyms) AddName(item.synonyms, synonym);
    item.entries.push_back(std::move(entry));
  }
  for (size_t i = 0; i < items_.size(); ++i) {
    for (const std::string& synonym : items_[i].synonyms) by_key_.try_emplace(NameKey(synonym), i);
  }
  std::vector<const Item*> path;
  std::vector<const Item*> order;
  for (Item& item : items_) {
    order.clear();
    Climb(item, path, order, faults);
    item.lineage.assign(order.rbegin() + 1, order.rend());
  }
}

void Catalog::Climb(const Item& item, std::vector<const Item*>& path,
                    std::vector<const Item*>& order, std::vector<std::string>& faults) const {
  const Entry& entry = Classifying(item);
  const auto fault = [&](const std::string& message) {
    faults.push_back(absl::StrCat(entry.file, ":", entry.parents_number, ": ", message));
  };
  path.push_back(&item);
  for (auto name = entry.parents.rbegin(); name != entry.parents.rend() && !HasEnough(faults);
       ++name) {
    const Item* parent = Find(*name);
    if (parent == nullptr) {
      if (path.size() == 1) fault(Undefined(*name, entry.is_place ? "place" : "thing"));
    } else if (parent == path.front()) {
      std::string cycle;
      for (const Item* step : path) absl::StrAppend(&cycle, " > ", step->name());
      fault(
          absl::StrCat("\"kind of\" goes in a circle (", item.name(), cycle, "); remove one step"));
    } else if (path.size() >= kMaxDepth) {
      fault(absl::StrCat("\"kind of\" goes over ", kMaxDepth, " steps up; shorten the chain"));
    } else if (!absl::c_linear_search(path, parent) && !absl::c_linear_search(order, parent)) {
      Climb(*parent, path, order, faults);
    }
  }
  path.pop_back();
  order.push_back(&item);
}

const Catalog::Item* Catalog::Find(absl::string_view name) const {
  auto found = by_key_.find(name);
  if (found == by_key_.end()) found = by_key_.find(NameKey(name));
  return found == by_key_.end() ? nullptr : &items_[found->second];
}

std::vector<std::string> Catalog::AllNames() const {
  std::vector<std::string> names;
  for (const Item& item : items_) {
    names.push_back(item.name());
    names.insert(names.end(), item.synonyms.begin(), item.synonyms.end());
  }
  return names;
}

std::string Catalog::Undefined(const std::string& name, const char* kind) const {
  return absl::StrCat("no ", kind, " is called ", Quoted(name), "; define it with \"", kind,
                      ": NAME\"", DidYouMean(Suggest(name, AllNames())));
}

}  // namespace diorama::facts
