#pragma once

#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "common/facts/entries.h"

namespace diorama::facts {

// All things, or all places: their entries by name, and what each is a kind of.
class Catalog {
 public:
  struct Item {
    std::vector<Entry> entries;  // Its definition, then any amendments.
    std::vector<std::string> synonyms;
    std::vector<const Item*> lineage;  // Nearest first; a shared ancestor follows all its kinds.

    const std::string& name() const { return entries.front().name; }
    bool abstract() const { return entries.front().abstract; }
  };

  // Appends to `faults` for a name defined twice, an undefined parent and a `kind of` cycle.
  Catalog(std::vector<Entry> entries, std::vector<std::string>& faults);
  Catalog(Catalog&&) = default;
  Catalog& operator=(Catalog&&) = default;

  // By its name or a synonym, however spelt (see NameKey). Null if there is none.
  const Item* Find(absl::string_view name) const;

  // In order of definition.
  const std::vector<Item>& items() const { return items_; }

  // Names and synonyms.
  std::vector<std::string> AllNames() const;

  // The end of a message about a name that Find does not know, with its cure.
  std::string Undefined(const std::string& name, const char* kind) const;

 private:
  // Appends `item`'s ancestors and then itself, each once. `path` is the way down to it.
  void Climb(const Item& item, std::vector<const Item*>& path, std::vector<const Item*>& order,
             std::vector<std::string>& faults) const;

  std::vector<Item> items_;
  absl::flat_hash_map<std::string, size_t> by_key_;
};

}  // namespace diorama::facts
