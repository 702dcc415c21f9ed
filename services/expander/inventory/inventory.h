// From what a place is said to have, to what one room of it holds.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/facts/facts.h"
#include "common/facts/hosts.h"

namespace diorama::expander {

using facts::IsRaised;
using facts::Label;

// One source's claim that a thing belongs in the room.
struct Offer {
  facts::Content content;
  std::string reason;
  // For a thing with no facts of its own: the broader terms to take them from, nearest first.
  std::vector<std::string> lineage;
  // If it needs something to stand on and the room has nothing, it brings that and is not left out.
  bool brings_host = false;
  // It stands on the ground, whatever it stands on in a room.
  bool is_grounded = false;
  // Asked for by the caller: exactly so many, or with 0 the usual number.
  std::optional<int> wanted;
  std::string wanted_per;  // If set, so many for each of these.
  // What the caller has placed it by. It is no longer counted per anything else.
  std::vector<std::string> placed_by;
  // Beside its own.
  std::vector<std::string> traits;
  std::vector<std::string> synonyms;
};

// The offered thing as it is in `place`, by its own facts or those of its lineage.
facts::Thing DescribeOffer(const facts::Facts& facts, const Offer& offer,
                           const facts::Place& place);

// Why the place's age, culture or wealth has no such thing. Null if it has. What a place is `sure`
// to have is found there whatever the culture and wealth.
const char* Misfit(const facts::Thing& thing, const facts::Place& place, bool sure);

// Whether `thing` is `kind` or a kind of it.
bool IsA(const facts::Thing& thing, const std::string& kind);

// Whether a person would call it so: by its kind, or the last word of its name ("lamp").
bool AnswersTo(const facts::Thing& thing, const std::string& word);

// As in knowledge.proto.
struct Amount {
  int count = 0;
  double per_square_metre = 0;
  std::string per;
  double likelihood = 1;  // Given what it is counted per.
};

struct Item {
  facts::Thing thing;
  std::vector<Amount> amounts;
  int count = 0;
  double likelihood = 0;
  bool raised = false;
  std::string source;
  std::string reason;
};

// A thing that was offered or brought, and left out.
struct Rejection {
  std::string name;
  std::string source;
  std::string reason;
};

struct Order {
  facts::Place place;  // For what it lacks and says of things. What it has is in `offers`.
  std::vector<Offer> offers;
  std::vector<std::string> without;
  // Kinds whose number the caller has set: only the wanted things of such a kind are taken.
  std::vector<std::string> outnumbered;
  std::vector<std::string> replaced;  // By a wanted thing of their kind.
  double area = 0;
  bool has_windows = true;
  double clutter = 1;  // As in Wishes.
  bool brings = true;  // Whether things come with what their facts say that they bring.
  std::optional<uint32_t> seed;
  size_t limit = 0;  // 0 for none.
};

struct Inventory {
  std::vector<Item> items;          // What was asked for, then the likeliest and most prominent.
  std::vector<Rejection> rejected;  // A thing may be here twice, or be taken after all.
};

// Takes each offer and all that it brings, by its likelihood if there is a seed. What is counted
// per something absent, or has nothing to stand on, is left out.
Inventory TakeInventory(const facts::Facts& facts, const Order& order);

// The same with no seed, in the order in which a photograph of the place is likely to show them.
Inventory TakeList(const facts::Facts& facts, const Order& order);

}  // namespace diorama::expander
