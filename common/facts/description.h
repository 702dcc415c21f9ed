// What the facts say of one thing or place, once inheritance is applied. See docs/knowledge.md.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/facts/relation_words.h"

namespace diorama::facts {

struct Range {
  double low = 0;
  double high = 0;

  double Middle() const { return (low + high) / 2; }
};

struct Size {
  double width = 0;
  double height = 0;
  double depth = 0;
};

struct Finish {
  std::string material;
  std::string colour;
};

// Who stated a fact.
struct Origin {
  std::string owner;   // The thing or place on which it is written.
  std::string source;  // "starter"
  int layer = 0;       // Higher is nearer, and overrules.
};

// One `has` or `brings` line.
struct Content {
  std::string thing;
  Range amount = {1, 1};
  bool per_square_metre = false;
  std::string per;  // A thing, "door" or "window".
  double likelihood = 1;
  Origin origin;
  // Things of which a seed may draw one in place of `thing`.
  std::vector<std::string> alternatives;
};

// One `built with` line.
struct Part {
  int part = 0;  // An index into kParts.
  double likelihood = 1;
};

// One object in a relation's list.
struct Relation {
  Label label = Label::kNoRelation;
  std::string object;
  double confidence = 0;
  std::optional<double> gap;
  Origin origin;
};

// Something that is said of a part of a site: "round campfire", "2-3 high".
struct Clause {
  std::string word;
  std::string object;
  std::vector<Range> numbers;
};

// One line of a site. `role` is its key.
struct LandscapeLine {
  std::string role;
  // A seed draws one of these, and then has all its kinds: "oak and birch or pine".
  std::vector<std::vector<std::string>> choices;
  std::string name;
  std::optional<Range> count;
  std::optional<Range> density;  // For each 100 m².
  double likelihood = 1;
  std::vector<Clause> clauses;
  Origin origin;
};

struct Thing {
  std::string name;
  std::vector<std::string> synonyms;
  std::vector<std::string> lineage;  // Its `kind of` chain, nearest first.
  bool abstract = false;
  std::optional<Size> size;
  std::vector<std::string> traits;
  std::optional<double> clearance;
  std::optional<double> elevation;
  std::optional<double> spacing;
  std::vector<Content> brings;
  std::vector<Relation> relations;
  std::vector<int> zones;  // Indices into kZones.
  // When and where it is found, and with whom. Empty for always.
  std::optional<Range> years;
  std::vector<std::string> cultures;
  std::vector<std::string> wealth;
  std::vector<std::string> shows;
  std::vector<std::string> colours;
  // What it is to a game.
  std::vector<std::string> tags;
  std::optional<double> density;  // Kilograms for each cubic metre of its box.
};

struct Place {
  std::string name;
  std::vector<std::string> synonyms;
  std::vector<std::string> lineage;
  bool abstract = false;
  std::optional<Range> area;
  std::optional<Range> height;
  std::optional<Range> elongation;
  std::optional<Range> glazing;
  std::vector<std::string> styles;
  std::vector<Finish> floor;
  std::vector<Finish> walls;
  std::vector<Finish> dado;
  std::vector<std::string> door;
  std::vector<std::string> window;
  std::vector<std::string> light;
  std::vector<Content> has;    // The nearest owner's first.
  std::vector<Content> lacks;  // Only `thing` and `origin` are set.
  std::vector<Finish> ceiling;
  std::vector<Finish> trim;
  std::vector<std::string> palettes;
  std::vector<std::string> colours;
  std::vector<std::string> period;
  std::vector<std::string> wealth;
  std::optional<Range> years;

  // Its architecture. Numbers are indices into the lists of building_words.h.
  std::vector<int> shapes;
  std::vector<int> tops;
  std::vector<Part> parts;
  std::vector<std::string> leads_to;

  // What it is to a building.
  std::vector<int> access;
  std::vector<int> levels;
  std::optional<bool> daylight;
  std::optional<bool> through;
  std::vector<std::string> adjoins;

  // What it has as a building. In `rooms`, a content's `thing` is a place.
  std::vector<Content> rooms;
  std::optional<bool> is_building;  // Whether it is one unless a room is asked for.
  std::optional<Range> storeys;
  std::optional<Range> cellars;
  std::vector<int> footprints;
  std::vector<int> roofs;
  std::vector<int> stairs;
  std::vector<Finish> facade;
  std::vector<Finish> roofing;
  std::vector<std::string> entrance;
  std::vector<std::string> corridor;

  // What it has as a site, the farthest ancestor's first.
  std::vector<LandscapeLine> landscape;
};

}  // namespace diorama::facts
