#pragma once

#include <map>
#include <string>
#include <string_view>

#include "services/assets/recipes/source.h"

namespace diorama::assets {

// Definitions by name. Where several files define one name, a file sees its own, and any other
// file sees the first.
class SymbolTable {
 public:
  // `definition` must outlive the table. Refuses a name that its file has already defined.
  absl::Status Add(std::string_view name, const Definition& definition) {
    if (const Definition* known = Find(name, definition.location.file);
        known != nullptr && known->location.file == definition.location.file) {
      return ErrorAt(definition.location, "line " + std::to_string(known->location.line) +
                                              " already defines \"" + std::string(name) +
                                              "\"; rename or remove one");
    }
    definitions_.emplace(name, &definition);
    return absl::OkStatus();
  }

  // Null if there is none.
  const Definition* Find(std::string_view name, const RecipeFile* from) const {
    const auto [first, end] = definitions_.equal_range(name);
    for (auto each = first; each != end; ++each) {
      if (each->second->location.file == from) return each->second;
    }
    return first == end ? nullptr : first->second;
  }

 private:
  std::multimap<std::string, const Definition*, std::less<>> definitions_;
};

struct Symbols {
  SymbolTable parts;
  SymbolTable recipes;  // As statements call them: dining_table@medieval.
  SymbolTable values;   // Materials and palettes.
};

}  // namespace diorama::assets
