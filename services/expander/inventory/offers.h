// What each source has to say, as offers for the inventory.
#pragma once

#include <string>

#include "services/expander/harvest/harvest.h"
#include "services/expander/harvest/imported_place.h"
#include "services/expander/inventory/inventory.h"
#include "services/expander/lexicon/thing_identity.h"

namespace diorama::expander {

// What the order's place has, by its facts.
void OfferFacts(Order& order);

// The best findings. Beside facts they add a few things and make others likelier; alone they make
// the room, in the numbers that the place usually has. With another place's facts they come first,
// and with those of any room they take the place of its furniture.
void OfferFindings(const facts::Facts& facts, const Harvest& harvest, Sources sources,
                   Likeness likeness, Order& order, std::vector<Rejection>& rejected);

// A thing that the place is named for: the toys of a toy store.
void OfferNamesake(const facts::Facts& facts, const ThingIdentity& thing, const std::string& place,
                   Order& order);

}  // namespace diorama::expander
