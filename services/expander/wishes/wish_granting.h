// What the caller asks for outranks what is typical.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "services/expander/inventory/inventory.h"
#include "services/expander/lexicon/lexicon.h"
#include "services/expander/wishes/wishes.h"

namespace diorama::expander {

struct Granted {
  // What a group of a description became.
  struct Group {
    std::string name;
    int count = 0;            // 0 for the usual number.
    bool told_apart = false;  // Its members may be objects. Else its relations are among `wishes`.
  };

  // The things and relations, by the names that the inventory will have.
  Wishes wishes;
  std::vector<std::string> meant;  // The name of each wanted thing in turn, or nothing.
  int windows = 0;                 // How many were asked for; 0 for the usual number.
  std::vector<std::string> ignored_words;
  std::vector<std::string> notes;
  // The requests own it. Null if they have none.
  const Description* description = nullptr;
  std::map<int, Group> groups;
  // Tables that the text gives their seats.
  std::vector<std::string> seated;
};

// Works out which things the wishes mean, preferring those that the room has anyway, and changes
// `order` to suit. Where two of `requests` disagree about a thing, the later wins.
Granted GrantWishes(const Lexicon& lexicon, const std::vector<Wishes>& requests, Order& order);

// Takes out the seats that would come with tables which have their own.
void RemoveUsualSeats(const Granted& granted, Inventory& inventory);

}  // namespace diorama::expander
