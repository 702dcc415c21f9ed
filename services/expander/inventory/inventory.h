// From what a place is said to have, to what one room of it holds.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/facts/facts.h"
#include "services/expander/inventory/offer.h"

namespace diorama::expander {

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
  std::vector<Item> items;  // What was asked for, then the likeliest and most prominent.
  std::vector<Rejection> rejected;
};

// Takes each offer and all that it brings, by its likelihood if there is a seed. What is counted
// per something absent, or has nothing to stand on, is left out.
Inventory TakeInventory(const facts::Facts& facts, const Order& order);

// Appends those that the inventory does not mention yet.
void AddRejections(const std::vector<Rejection>& rejections, Inventory& inventory);

}  // namespace diorama::expander
