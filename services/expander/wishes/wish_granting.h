// What the caller asks for outranks what is typical.
#pragma once

#include <string>
#include <vector>

#include "services/expander/inventory/inventory.h"
#include "services/expander/lexicon/lexicon.h"
#include "services/expander/wishes/wishes.h"

namespace diorama::expander {

struct Granted {
  // The things and relations, by the names that the inventory will have.
  Wishes wishes;
  std::vector<std::string> meant;  // The name of each wanted thing in turn, or nothing.
  int windows = 0;                 // How many were asked for; 0 for the usual number.
  std::vector<std::string> ignored_words;
  std::vector<std::string> notes;
};

// Works out which things the wishes mean, preferring those that the room has anyway, and changes
// `order` to suit. Where two of `requests` disagree about a thing, the later wins.
Granted GrantWishes(const Lexicon& lexicon, const std::vector<Wishes>& requests, Order& order);

}  // namespace diorama::expander
