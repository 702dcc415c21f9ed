// What a text says is in a room: individuals, and how they stand to each other.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/facts/description.h"
#include "common/facts/relation_words.h"

namespace diorama::expander {

// As in knowledge.proto, with what is said of the size.
struct Attributes {
  std::string colour;
  std::string material;
  std::string shape;
  std::string pattern;
  std::vector<std::string> words;
  bool broken = false;
  // Over the usual size; 0 where nothing is said.
  facts::Size scale;
  // In metres, likewise.
  facts::Size size;
  double length = 0;  // Of its longest side, or a screen's diagonal.

  bool operator==(const Attributes& other) const {
    return colour == other.colour && material == other.material && shape == other.shape &&
           pattern == other.pattern && words == other.words && broken == other.broken;
  }
};

// What a noun phrase names.
struct Kind {
  enum Mount { kFloor, kThings, kWall, kCeiling };

  std::string category;  // The writer's own compound, in the singular: "bedside lamp".
  std::string head;      // "lamp"
  // Broader terms, of which the last is a thing of the facts. That may be the category itself.
  std::vector<std::string> lineage;
  facts::Size size;
  Mount mount = kFloor;
  bool sure = false;           // Or else it is a thing only if the text places it.
  bool guessed = false;        // Nothing is known of its size or where it goes.
  bool one_in_plural = false;  // "headphones"
  bool seat = false;           // One that is drawn up to a table.
  bool soft = false;           // One sits or lies on it.
  bool table = false;
  bool front = false;
  bool container = false;

  const std::string& base() const { return lineage.back(); }
  bool IsFlat() const { return mount != kWall && size.height < 0.035 && size.width > 0.25; }
};

// Indices of individuals.
using Members = std::vector<int>;

// The things that one phrase brought in.
struct Group {
  Kind kind;
  std::vector<std::string> words;  // All that it was called by.
  int count = 1;                   // Of a crowd, only the first are members.
  bool vague = false;              // The text leaves the count open.
  Members members;
  int room = 0;  // In the order in which the text names its places.
  // There are `count_each` for every one of that group, whose count is open.
  int per = -1;
  int count_each = 0;
};

struct Individual {
  int group = 0;
  Attributes attributes;
};

struct Placing {
  int subject = 0;
  facts::Label label = facts::Label::kNextTo;
  int object = -1;
  std::string shell;  // In place of an object.
  std::string wall;
  int passage = 0;  // The chunk that says it; -1 for that which brought in its subject.
};

// A stretch of the text, in code points.
struct Passage {
  int start = 0;
  int end = 0;
  std::string text;
  bool understood = true;
  std::string reading;  // Of what is no thing or link.
  Members members;      // Those that it brings in or describes.
  bool introduces = false;
  std::vector<int> links;
  int room = 0;
};

// What is said of how one room is built. Each key is a field of Look or Architecture.
struct Fabric {
  std::map<std::string, facts::Finish> finishes;
  std::map<std::string, std::string> fittings;
  std::vector<std::string> features;  // Of facts::kShapes, kTops and kParts.
  std::map<std::string, int> openings;
};

struct Description {
  std::vector<Group> groups;
  std::vector<Individual> individuals;
  std::vector<Placing> links;
};

}  // namespace diorama::expander
