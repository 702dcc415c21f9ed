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
};

// One object in a relation's list.
struct Relation {
  Label label = Label::kNoRelation;
  std::string object;
  double confidence = 0;
  std::optional<double> gap;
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
};

}  // namespace diorama::facts
